package dev.rocky.sql.parse;

import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.scan.DottedName;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The state of one parse: a place in the tokens, which only moves forward. */
final class Cursor {
  static final String TOO_DEEP = "the nesting is too deep";

  private static final int LONGEST_QUOTE = 30;

  private final Tokens tokens;
  private final int maxNesting;
  private int index;

  /**
   * The key of the token at the index, kept because many keywords in a row are compared with it.
   */
  private String key;

  private int nesting;
  private int expansions;

  private @Nullable Set<Range> reads;

  Cursor(Tokens tokens, int maxNesting) {
    this.tokens = tokens;
    this.maxNesting = maxNesting;
    this.index = tokens.statementStart();
    this.key = tokens.key(index);
  }

  Tokens tokens() {
    return tokens;
  }

  int index() {
    return index;
  }

  boolean has(Feature feature) {
    return tokens.syntax().has(feature);
  }

  boolean hasKeyword(String word) {
    return tokens.syntax().hasKeyword(word);
  }

  String key() {
    return key;
  }

  String key(int ahead) {
    return tokens.key(index + ahead);
  }

  TokenKind kind(int ahead) {
    return tokens.kind(index + ahead);
  }

  boolean at(String key) {
    return this.key.equals(key);
  }

  boolean at(int ahead, String key) {
    return tokens.is(index + ahead, key);
  }

  boolean atName(int ahead) {
    return tokens.isName(index + ahead);
  }

  void skip(int count) {
    moveTo(index + count);
  }

  void moveTo(int later) {
    index = later;
    key = tokens.key(later);
  }

  /** Skips a token, or the whole group that it opens. It never moves past the end of the text. */
  void skipGroup() {
    if (kind(0) == TokenKind.END) {
      throw unexpected();
    }
    moveTo(tokens.after(index));
  }

  boolean accept(String key) {
    return this.key.equals(key) && advance(1);
  }

  boolean accept(String first, String second) {
    return key.equals(first) && at(1, second) && advance(2);
  }

  boolean acceptAny(Set<String> keys) {
    return keys.contains(key) && advance(1);
  }

  private boolean advance(int count) {
    skip(count);
    return true;
  }

  void expect(String key) {
    if (!accept(key)) {
      throw expected("`" + key + "`");
    }
  }

  SqlName.Part name() {
    if (!atName(0)) {
      throw expected("a name");
    }
    skip(1);
    return tokens.part(index - 1);
  }

  /** Reads a string that stands for a name, such as a struct's key. */
  SqlName.Part stringAsName() {
    String text = tokens.stringValue(index).orElse(tokens.text(index));
    skip(1);
    return new SqlName.Part(text, true, tokens.range(index - 1));
  }

  List<SqlName.Part> dottedName() {
    if (!atName(0)) {
      throw expected("a name");
    }
    int first = index;
    moveTo(DottedName.end(tokens, first));
    return index == first + 1 && tokens.kind(first) == TokenKind.WORD
        ? List.of(tokens.part(first))
        : DottedName.read(tokens, first, index).parts();
  }

  /** One or more, with commas between them. */
  <T> List<T> list(Function<Cursor, T> rule) {
    List<T> items = new ArrayList<>();
    do {
      items.add(rule.apply(this));
    } while (continuesList());
    return items;
  }

  <T> List<T> listInParentheses(Function<Cursor, T> rule) {
    expect("(");
    List<T> items = at(")") ? List.of() : list(rule);
    expect(")");
    return items;
  }

  /** Consumes a comma, and says whether an item follows it. */
  boolean continuesList() {
    return accept(",") && !(has(Feature.TRAILING_COMMAS) && Words.endsList(this));
  }

  /** From the start of a token to the end of the last one that was read. */
  Range since(int first) {
    return tokens.range(first, index - 1);
  }

  void descend() {
    checkNesting(1);
    nesting++;
  }

  void ascend() {
    nesting--;
  }

  void checkNesting(int more) {
    if (nesting + more > maxNesting) {
      throw new Refusal(tokens.range(index), TOO_DEEP);
    }
  }

  /** Notes a value that stands for any number of columns, such as {@code COLUMNS(*)}. */
  void noteExpansion() {
    expansions++;
  }

  int expansions() {
    return expansions;
  }

  /** Whether the scan of the tokens takes a name in FROM for a table. */
  boolean isRead(Range name) {
    if (reads == null) {
      reads =
          SqlFacts.scan(tokens).reads().stream()
              .map(read -> read.name().range())
              .collect(Collectors.toSet());
    }
    return reads.contains(name);
  }

  Refusal expected(String what) {
    return new Refusal(place(), "expected " + what + ", found " + found());
  }

  Refusal unexpected() {
    return new Refusal(place(), "did not expect " + found());
  }

  private Range place() {
    return tokens.range(Math.min(index, tokens.size() - 1));
  }

  private String found() {
    if (index >= tokens.size()) {
      return "the end";
    }
    return kind(0) == TokenKind.STRING
        ? "a string"
        : "`" + StringUtils.abbreviate(tokens.text(index), LONGEST_QUOTE) + "`";
  }
}
