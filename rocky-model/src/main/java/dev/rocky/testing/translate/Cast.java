package dev.rocky.testing.translate;

import dev.rocky.sql.scan.TypeScanner;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A cast among tokens, written as a call or with {@code ::}.
 *
 * @param start the index of {@code CAST} or of {@code ::}
 * @param separator the index of {@code AS} or of {@code ::}, which the type follows
 * @param typeEnd the index after the type
 */
record Cast(int start, int separator, int typeEnd) {
  private static final Set<String> CALLS = Set.of("CAST", "TRY_CAST", "SAFE_CAST");

  static List<Cast> allIn(Tokens tokens) {
    List<Cast> casts = new ArrayList<>();
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.is(at, "::") && tokens.isName(at + 1)) {
        casts.add(new Cast(at, at, TypeScanner.end(tokens, at + 1)));
      } else if (CALLS.contains(tokens.key(at)) && tokens.is(at + 1, "(")) {
        int close = tokens.partner(at + 1);
        for (int inner = at + 2; inner < close - 1; inner = tokens.after(inner)) {
          if (tokens.is(inner, "AS")) {
            casts.add(new Cast(at, inner, close));
          }
        }
      }
    }
    return casts;
  }

  boolean isCall() {
    return start != separator;
  }

  String type(Tokens tokens) {
    return tokens.range(separator + 1, typeEnd - 1).of(tokens.sql());
  }
}
