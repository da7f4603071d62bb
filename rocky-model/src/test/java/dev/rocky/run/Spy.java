package dev.rocky.run;

import dev.rocky.warehouse.session.Database;
import dev.rocky.warehouse.session.Session;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Sees what a deploy sends to a real database, and lets a test strike just before a statement. */
final class Spy {
  final List<String> executed = new CopyOnWriteArrayList<>();
  final List<String> queried = new CopyOnWriteArrayList<>();
  private final Consumer<String> beforeEach;

  Spy() {
    this(sql -> {});
  }

  Spy(Consumer<String> beforeEach) {
    this.beforeEach = beforeEach;
  }

  Database around(Database database) {
    return watch(Database.class, database);
  }

  private <T> T watch(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (arguments != null && arguments[0] instanceof String sql) {
                (method.getName().equals("query") ? queried : executed).add(sql);
                beforeEach.accept(sql);
              }
              try {
                Object result = method.invoke(real, arguments);
                return result instanceof Session session ? watch(Session.class, session) : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
