package dev.rocky.function;

import dev.rocky.setting.Located;
import java.util.function.Function;

/** What a function returns. */
public sealed interface ResultType {

  /**
   * Applies the case for this kind of result. A new kind breaks every caller until it is handled.
   */
  <R> R match(Function<Scalar, R> scalar);

  /**
   * One value.
   *
   * @param type as the warehouse spells it; empty text if it is missing, which is an error
   */
  record Scalar(Located<String> type) implements ResultType {
    @Override
    public <R> R match(Function<Scalar, R> scalar) {
      return scalar.apply(this);
    }
  }
}
