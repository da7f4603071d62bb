package dev.rocky.function;

import dev.rocky.setting.SqlText;
import java.util.function.Function;

/** How a function computes its result. */
public sealed interface Body {

  /** Applies the case for this kind of body. A new kind breaks every caller until it is handled. */
  <R> R match(Function<Expression, R> expression);

  /** One SQL expression over the parameters: a whole file, with any final {@code ;}. */
  record Expression(SqlText sql) implements Body {
    @Override
    public <R> R match(Function<Expression, R> expression) {
      return expression.apply(this);
    }
  }
}
