package dev.rocky.sql.token;

import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlSyntax;
import dev.rocky.sql.VariableUse;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Splits a text into tokens by one warehouse's rules, in one pass. */
public final class Tokenizer {
  private static final Set<String> GENERIC_TYPES = Set.of("ARRAY", "STRUCT", "MAP");
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  /** How many of the tokens before it can decide what a token is, besides the open brackets. */
  private static final int LOOK_BEHIND = 2;

  private static final int REMEMBERED = 64;

  /** For each ASCII letter, digit and underscore its upper case, and zero for the rest. */
  private static final char[] UPPER_CASE = new char[128];

  static {
    for (char each = 0; each < UPPER_CASE.length; each++) {
      if (Character.isLetterOrDigit(each) || each == '_') {
        UPPER_CASE[each] = Character.toUpperCase(each);
      }
    }
  }

  private final String sql;

  /** The text and a final zero. Words are put in upper case in place, which spares a copy. */
  private final char[] chars;

  private final SqlSyntax syntax;
  private final Tokens tokens;
  private final Brackets brackets;
  private final int lastParenthesis;
  private int at;

  public Tokenizer(String sql, SqlSyntax syntax) {
    this.sql = sql;
    this.chars = new char[sql.length() + 1];
    sql.getChars(0, sql.length(), chars, 0);
    this.syntax = syntax;
    this.tokens = new Tokens(sql, syntax);
    this.brackets = new Brackets(tokens);
    this.lastParenthesis = sql.lastIndexOf(')');
  }

  Tokens run() {
    while (at < chars.length - 1 && tokens.depth() < Tokens.DEEPEST) {
      next();
    }
    brackets.finish();
    return tokens;
  }

  /** What {@link Tokens#tooDeep} would be, found in little memory. */
  public Optional<Range> findTooDeep() {
    while (at < sql.length() && tokens.depth() <= Tokens.MAX_DEPTH) {
      next();
      if (tokens.size() - brackets.innermostIndex() > REMEMBERED) {
        tokens.forget(brackets.innermostIndex() + 1, tokens.size() - LOOK_BEHIND);
      }
    }
    return tokens.tooDeep();
  }

  private void next() {
    while (chars[at] == ' ' || chars[at] == '\n') {
      at++;
    }
    char first = chars[at];
    if (isLetter(first)) {
      word();
    } else if (first == ',') {
      add(TokenKind.SYMBOL, ",", at + 1);
    } else if (isSpace(first)) {
      at++;
    } else if (isDigit(first) || (first == '.' && isDigit(peek(at + 1)) && !followsOperand())) {
      number();
    } else if (!comment(first) && !quoted(first) && !bracket(first) && !variable(first)) {
      symbol(first);
    }
  }

  private void word() {
    int end = at;
    char next = chars[end];
    while (next < UPPER_CASE.length && UPPER_CASE[next] != 0) {
      chars[end] = UPPER_CASE[next];
      next = chars[++end];
    }
    String upper;
    if (continuesWord(next)) {
      end = endOfWord(end);
      next = chars[end];
      upper = sql.substring(at, end).toUpperCase(Locale.ROOT);
    } else {
      upper = new String(chars, at, end - at);
    }
    if (opensString(next) && Quotes.isStringPrefix(upper, syntax)) {
      string(end);
    } else if (next == '&' && peek(end + 1) == '\'' && upper.equals("U")) {
      string(end + 1);
    } else if (next == '&' && peek(end + 1) == '"' && upper.equals("U")) {
      // Its escapes are not read, so the name stays unknown.
      int close = Quotes.endOfName(sql, end + 1, syntax);
      add(TokenKind.VARIABLE, "", endOr(close, Flaw.Kind.UNTERMINATED_NAME, "U&\"".length()));
    } else {
      // The END of a CASE may have a field after it.
      boolean qualifies = next == '.' && !upper.equals("END");
      add(TokenKind.WORD, qualifies || continuesPath(upper) ? "" : upper, end);
    }
  }

  /** The FROM of {@code SELECT o. FROM orders o}, which is still being typed, stays a keyword. */
  private boolean continuesPath(String word) {
    int previous = tokens.size() - 1;
    return (tokens.is(previous, ".") && (tokens.end(previous) == at || !word.equals("FROM")))
        || (syntax.has(Feature.COLON_PATHS)
            && tokens.is(previous, ":")
            && !brackets.innermost().equals("<")
            && tokens.kind(previous - 1) != TokenKind.STRING);
  }

  private boolean followsOperand() {
    int previous = tokens.size() - 1;
    return tokens.end(previous) == at
        && (tokens.isName(previous)
            || tokens.kind(previous) == TokenKind.CLOSE
            || tokens.kind(previous) == TokenKind.NUMBER);
  }

  private void number() {
    int end = endOfDigits(at);
    boolean member = end > at && tokens.is(tokens.size() - 1, ".");
    if (peek(end) == '.' && !member && !startsNameAt(end + 1)) {
      end = endOfDigits(end + 1);
    }
    if (isExponent(end)) {
      end = endOfDigits(isDigit(peek(end + 1)) ? end + 1 : end + 2);
    }
    if (syntax.has(Feature.NUMBER_SUFFIXES) || (end == at + 1 && isRadixPrefix())) {
      end = endOfWord(end); // 10L, 1.5BD, 0xFF
    }
    add(TokenKind.NUMBER, "", end);
  }

  /** The dot of BigQuery's {@code project-1.dataset} is no decimal point. */
  private boolean startsNameAt(int offset) {
    return (isLetter(peek(offset)) && !isExponent(offset)) || peek(offset) == '`';
  }

  private boolean isRadixPrefix() {
    return peek(at) == '0' && "xXbBoO".indexOf(peek(at + 1)) >= 0;
  }

  private boolean isExponent(int offset) {
    char next = peek(offset + 1);
    return (peek(offset) == 'e' || peek(offset) == 'E')
        && (isDigit(next) || ((next == '+' || next == '-') && isDigit(peek(offset + 2))));
  }

  private boolean comment(char first) {
    char second = peek(at + 1);
    if (first == '/' && second == '*') {
      at = endOr(Quotes.endOfComment(sql, at, syntax), Flaw.Kind.UNTERMINATED_COMMENT, 2);
      return true;
    }
    boolean line =
        (first == '-' && second == '-')
            || (first == '/' && second == '/' && syntax.has(Feature.SLASH_COMMENTS))
            || (first == '#' && syntax.has(Feature.HASH_COMMENTS));
    while (line && at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
      at++;
    }
    return line;
  }

  private boolean quoted(char first) {
    if (opensString(first)) {
      string(at);
      return true;
    }
    if (first == '"'
        || (first == '`' && syntax.has(Feature.BACKTICK_NAMES))
        || (first == '[' && syntax.has(Feature.BRACKET_NAMES))) {
      int end = endOr(Quotes.endOfName(sql, at, syntax), Flaw.Kind.UNTERMINATED_NAME, 1);
      add(TokenKind.QUOTED_NAME, "", end);
      return true;
    }
    return first == '$' && syntax.has(Feature.DOLLAR_QUOTES) && dollarString();
  }

  private boolean opensString(char quote) {
    return quote == '\'' || (quote == '"' && syntax.has(Feature.DOUBLE_QUOTED_TEXT));
  }

  private void string(int quote) {
    int end = Quotes.endOfString(sql, at, quote, syntax);
    add(TokenKind.STRING, "", endOr(end, Flaw.Kind.UNTERMINATED_STRING, quote + 1 - at));
  }

  private boolean dollarString() {
    int tagEnd = at + 1;
    if (syntax.has(Feature.DOLLAR_TAGS) && isLetter(peek(tagEnd))) {
      while (isLetter(peek(tagEnd)) || isDigit(peek(tagEnd))) {
        tagEnd++;
      }
    }
    if (peek(tagEnd) != '$') {
      return false;
    }
    String tag = sql.substring(at, tagEnd + 1);
    int closing = sql.indexOf(tag, tagEnd + 1);
    int end = closing < 0 ? -1 : closing + tag.length();
    add(TokenKind.STRING, "", endOr(end, Flaw.Kind.UNTERMINATED_STRING, tag.length()));
    return true;
  }

  private boolean bracket(char first) {
    switch (first) {
      case '(' -> brackets.open("(", at);
      case '[' -> brackets.open("[", at);
      case '{' -> brackets.open("{", at);
      case ')' -> brackets.close("(", ")", at);
      case ']' -> brackets.close("[", "]", at);
      case '}' -> brackets.close("{", "}", at);
      default -> {
        if (first == '<' && opensType()) {
          brackets.open("<", at);
        } else if (first == '>' && brackets.innermost().equals("<")) {
          brackets.close("<", ">", at);
        } else {
          return false;
        }
      }
    }
    at++;
    return true;
  }

  private boolean opensType() {
    return syntax.has(Feature.ANGLE_TYPES)
        && GENERIC_TYPES.contains(tokens.key(tokens.size() - 1))
        && "=><".indexOf(peek(at + 1)) < 0;
  }

  private boolean variable(char first) {
    if (first == '@' && (!syntax.has(Feature.FREE_OPERATORS) || Marker.isReservedAt(sql, at))) {
      VariableUse use = at < lastParenthesis ? VariableUse.at(sql, at) : null;
      int name = peek(at + 1) == '@' ? at + 2 : at + 1;
      add(TokenKind.VARIABLE, "", use == null ? endOfWord(name) : use.range().end());
    } else if (first == '$' && endOfWord(at + 1) > at + 1) {
      boolean column = tokens.is(tokens.size() - 1, "."); // Snowflake's t.$1
      add(column ? TokenKind.WORD : TokenKind.VARIABLE, "", endOfWord(at + 1));
    } else if (first == '#' && syntax.has(Feature.HASH_IN_NAMES)) {
      add(TokenKind.WORD, "", endOfWord(at + 1));
    } else {
      return false;
    }
    return true;
  }

  private void symbol(char first) {
    if (first == '.') {
      add(TokenKind.SYMBOL, ".", at + 1);
    } else {
      int end = Operators.end(sql, at, syntax);
      add(TokenKind.SYMBOL, sql.substring(at, end), end);
    }
  }

  private void add(TokenKind kind, String key, int end) {
    tokens.add(kind, key, at, end);
    at = end;
  }

  /** What is never closed runs to the end of the text. */
  private int endOr(int end, Flaw.Kind flaw, int openingLength) {
    if (end >= 0) {
      return end;
    }
    tokens.report(flaw, new Range(at, at + openingLength));
    return sql.length();
  }

  private int endOfWord(int from) {
    int end = from;
    while (end < sql.length() && continuesWord(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  private boolean continuesWord(char next) {
    return isLetter(next)
        || isDigit(next)
        || next == '$'
        || (next == '#' && syntax.has(Feature.HASH_IN_NAMES));
  }

  private int endOfDigits(int from) {
    int end = from;
    while (isDigit(peek(end)) || (end > from && peek(end) == '_' && isDigit(peek(end + 1)))) {
      end++;
    }
    return end;
  }

  private char peek(int offset) {
    return offset < chars.length ? chars[offset] : 0;
  }

  private boolean isSpace(char next) {
    if (next <= '~') {
      return next <= ' ';
    }
    boolean zeroWidth = (next >= 0x200B && next <= 0x200F) || next == 0x2060;
    return Character.isSpaceChar(next)
        || next == BYTE_ORDER_MARK
        || (zeroWidth && syntax.has(Feature.ZERO_WIDTH_SPACES));
  }

  private boolean isLetter(char next) {
    return (next >= 'a' && next <= 'z')
        || (next >= 'A' && next <= 'Z')
        || next == '_'
        || (next > '~' && !isSpace(next));
  }

  private static boolean isDigit(char next) {
    return next >= '0' && next <= '9';
  }
}
