package dev.rocky.compile.check;

import dev.rocky.compile.analysis.BareWords;
import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.compile.analysis.result.Catalog;
import dev.rocky.compile.analysis.result.Determinism;
import dev.rocky.compile.analysis.result.FunctionAnalysis;
import dev.rocky.compile.check.subject.CheckedFunction;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.setting.Located;
import dev.rocky.sql.Range;
import dev.rocky.sql.scan.Call;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Whether SQL gives the same result each time, and W504 where a function wrongly says so. */
final class DeterminismCheck {
  private static final Pattern CLOCK_WORD =
      Pattern.compile(
          "(?<![a-z])(now|today|tomorrow|yesterday)(?![a-z])", Pattern.CASE_INSENSITIVE);

  private DeterminismCheck() {}

  static Determinism of(SqlInput input, Tokens tokens, List<Finding> findings) {
    Determinism result = Determinism.PROVEN;
    for (Call call : input.facts().calls()) {
      result = result.with(of(call, input));
    }
    for (Finding finding : findings) {
      if (finding instanceof Finding.Unstable) {
        result = result.with(Determinism.UNPROVEN);
      }
    }
    for (int at = 0; at < tokens.size() && result != Determinism.VOLATILE; at++) {
      TokenKind kind = tokens.kind(at);
      if (kind == TokenKind.WORD && isVolatileWord(tokens, at)) {
        result = Determinism.VOLATILE;
      } else if (kind == TokenKind.WORD
          ? samples(tokens, at)
          : kind == TokenKind.STRING && mayBeClock(tokens, at)) {
        result = Determinism.UNPROVEN;
      }
    }
    return result;
  }

  /** A call that omits the argument runs its default, which may read the clock. */
  static Determinism ofDefault(Parameter parameter, SqlInput body) {
    return parameter
        .defaultValue()
        .map(body::ofSidecar)
        .map(sql -> of(sql, Tokens.of(sql.sql(), sql.dialect().syntax()), List.of()))
        .orElse(Determinism.PROVEN);
  }

  static List<Diagnostic> inspect(CheckedFunction checked) {
    Overload function = checked.definition();
    SqlInput input = checked.input();
    Optional<Located<Boolean>> promise = function.deterministic().filter(Located::value);
    if (promise.isEmpty()) {
      return List.of();
    }
    return firstVolatile(input, checked.tokens()).stream()
        .map(
            range ->
                Diagnostic.of(
                        Code.VOLATILE_FUNCTION,
                        input.span(range),
                        "%s is declared deterministic, but %s can give another value each time"
                            .formatted(function.name().value(), range.of(input.sql())))
                    .suggest(
                        "a warehouse may then reuse an old result; pass the value as an argument, or set deterministic = false at "
                            + promise.get().span()))
        .toList();
  }

  private static Optional<Range> firstVolatile(SqlInput input, Tokens tokens) {
    for (Call call : input.facts().calls()) {
      if (of(call, input) == Determinism.VOLATILE) {
        return Optional.of(call.name().range());
      }
    }
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.kind(at) == TokenKind.WORD && isVolatileWord(tokens, at)) {
        return Optional.of(tokens.range(at));
      }
    }
    return Optional.empty();
  }

  private static Determinism of(Call call, SqlInput input) {
    Optional<Catalog.Callee> callee = input.catalog().function(call.name());
    if (callee.isPresent()) {
      return callee
          .get()
          .analysis()
          .map(FunctionAnalysis::determinism)
          .orElse(Determinism.UNPROVEN);
    }
    String name = call.name().last().text().toLowerCase(Locale.ROOT);
    if (!call.name().isBare() || !input.dialect().isBuiltIn(name)) {
      return Determinism.UNPROVEN;
    }
    int count = call.arguments().size();
    boolean againstNow =
        (name.equals("age") && count == 1)
            || (name.equals("unix_timestamp") && count == 0)
            || name.equals("ago");
    return againstNow || input.dialect().isVolatile(name)
        ? Determinism.VOLATILE
        : Determinism.PROVEN;
  }

  private static boolean isVolatileWord(Tokens tokens, int at) {
    return BareWords.isVolatile(tokens.key(at)) && !tokens.is(at - 1, "AS");
  }

  private static boolean samples(Tokens tokens, int at) {
    return tokens.is(at, "TABLESAMPLE")
        || (tokens.is(at, "SAMPLE")
            && (tokens.is(at - 1, "USING") || tokens.kind(at + 1) != TokenKind.SYMBOL));
  }

  /**
   * PostgreSQL reads a string such as {@code 'today 06:00'} by the clock, where it expects a time.
   */
  private static boolean mayBeClock(Tokens tokens, int at) {
    String value = tokens.stringValue(at).orElse(tokens.text(at));
    // Each of the words ends in w or y, so most strings need no search.
    return StringUtils.containsAny(value, 'w', 'y', 'W', 'Y') && CLOCK_WORD.matcher(value).find();
  }
}
