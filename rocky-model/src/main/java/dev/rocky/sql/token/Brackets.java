package dev.rocky.sql.token;

import java.util.Arrays;

/** Pairs brackets while the tokens are made. */
final class Brackets {
  private final Tokens tokens;
  private int[] open = new int[16];
  private int depth;

  Brackets(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The innermost bracket that is still open, or an empty string. */
  String innermost() {
    return depth == 0 ? "" : tokens.key(open[depth - 1]);
  }

  /** The index of that bracket, or -1. */
  int innermostIndex() {
    return depth == 0 ? -1 : open[depth - 1];
  }

  void open(String bracket, int offset) {
    if (depth == open.length) {
      open = Arrays.copyOf(open, depth * 2);
    }
    open[depth++] = tokens.size();
    tokens.add(TokenKind.OPEN, bracket, offset, offset + 1);
    tokens.reachDepth(depth);
  }

  void close(String opening, String bracket, int offset) {
    while (!opening.equals("<") && innermost().equals("<")) {
      tokens.setKind(open[--depth], TokenKind.SYMBOL);
    }
    int index = tokens.size();
    tokens.add(TokenKind.CLOSE, bracket, offset, offset + 1);
    if (innermost().equals(opening)) {
      tokens.setPartner(open[--depth], index);
      tokens.setPartner(index, open[depth]);
      return;
    }
    tokens.setPartner(index, -1);
    if (depth == 0) {
      tokens.report(Flaw.Kind.UNOPENED_BRACKET, tokens.range(index));
    } else {
      tokens.report(Flaw.Kind.UNCLOSED_BRACKET, tokens.range(open[depth - 1]));
    }
  }

  /** An angle bracket that is still open was a comparison. */
  void finish() {
    while (depth > 0) {
      int index = open[--depth];
      if (tokens.is(index, "<")) {
        tokens.setKind(index, TokenKind.SYMBOL);
      } else {
        tokens.setPartner(index, tokens.size());
        tokens.report(Flaw.Kind.UNCLOSED_BRACKET, tokens.range(index));
      }
    }
  }
}
