package dev.rocky.compile.cache;

import dev.rocky.diagnostic.Span;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes a tree of records apart. It gives what their {@code toString} does, several times as fast.
 */
public final class RecordValues {
  private static final ClassValue<Field[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return FieldUtils.getAllFieldsList(type).stream()
              .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
              .toArray(Field[]::new);
        }
      };

  private RecordValues() {}

  /** A value that is no record and no container counts by its {@code toString}. */
  public static void write(@Nullable Object value, Values out) {
    if (value instanceof String text) {
      out.text(text);
    } else if (value instanceof Integer number) {
      out.number(number);
    } else if (value instanceof Span place) {
      // The commonest record, so it is spared the reflection.
      out.text(place.file());
      out.number(place.line());
      out.number(place.column());
      out.number(place.length());
    } else if (value instanceof Record) {
      out.number(value.getClass().getName().hashCode());
      for (Field component : COMPONENTS.get(value.getClass())) {
        write(read(component, value), out);
      }
    } else if (value instanceof Optional<?> optional) {
      out.flag(optional.isPresent());
      if (optional.isPresent()) {
        write(optional.get(), out);
      }
    } else if (value instanceof Collection<?> items) {
      out.list(items, RecordValues::write);
    } else if (value instanceof Map<?, ?> map) {
      out.list(map.keySet(), RecordValues::write);
      write(map.values(), out);
    } else {
      out.text(String.valueOf(value));
    }
  }

  private static @Nullable Object read(Field component, Object owner) {
    try {
      return component.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
