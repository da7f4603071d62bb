package dev.rocky.sql.token;

import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.SqlSyntax;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a text, by index. An index outside the text is an {@link TokenKind#END} token, so
 * looking ahead or behind needs no check. Parallel arrays instead of objects keep a large file's
 * tokens small.
 */
public final class Tokens {
  /** The deepest nesting that a model or function may have. */
  public static final int MAX_DEPTH = 500;

  /** Far past the limit on nesting. The text after such a bracket is not read. */
  static final int DEEPEST = 20 * MAX_DEPTH;

  private static final int LARGE = 1 << 20;

  private final String sql;
  private final SqlSyntax syntax;
  private TokenKind[] kinds;
  private String[] keys;
  private int[] starts;
  private int[] ends;
  private int[] partners;
  private int size;
  private int depth;
  private @Nullable Range tooDeep;
  private @Nullable Flaw flaw;

  Tokens(String sql, SqlSyntax syntax) {
    this.sql = sql;
    this.syntax = syntax;
    int capacity = Math.min(sql.length() / 4, 4096) + 8;
    kinds = new TokenKind[capacity];
    keys = new String[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    partners = new int[capacity];
  }

  /** Splits any text, in linear time, and never fails. */
  public static Tokens of(String sql, SqlSyntax syntax) {
    return new Tokenizer(sql, syntax).run();
  }

  /**
   * For a text that is refused if it nests too deep. A large one of that kind gives only the
   * bracket at fault, as all its tokens could take twenty times its size in memory.
   */
  public static Tokens withinLimit(String sql, SqlSyntax syntax) {
    Optional<Range> fault =
        sql.length() > LARGE ? new Tokenizer(sql, syntax).findTooDeep() : Optional.empty();
    if (fault.isEmpty()) {
      return of(sql, syntax);
    }
    var tokens = new Tokens(sql, syntax);
    tokens.add(TokenKind.OPEN, fault.get().of(sql), fault.get().start(), fault.get().end());
    tokens.reachDepth(MAX_DEPTH + 1);
    return tokens;
  }

  public String sql() {
    return sql;
  }

  public SqlSyntax syntax() {
    return syntax;
  }

  public int size() {
    return size;
  }

  /** The index of the first token after any semicolons, as in SQL Server's {@code ;WITH}. */
  public int statementStart() {
    int index = 0;
    while (is(index, ";")) {
      index++;
    }
    return index;
  }

  /** How many tokens there are before the final semicolons. */
  public int statementSize() {
    int count = size;
    while (is(count - 1, ";")) {
      count--;
    }
    return count;
  }

  /** The greatest nesting of brackets, counted up to {@link #DEEPEST}. */
  int depth() {
    return depth;
  }

  /** The first bracket that is nested past {@link #MAX_DEPTH}. */
  public Optional<Range> tooDeep() {
    return Optional.ofNullable(tooDeep);
  }

  /** The first mistake found, if any. */
  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  public TokenKind kind(int index) {
    return (index >= 0 && index < size) ? kinds[index] : TokenKind.END;
  }

  /**
   * A symbol or bracket as written, or a word in upper case. It is empty for other tokens, and for
   * a word that cannot be a keyword because it is part of a dotted name or a path.
   */
  public String key(int index) {
    return (index >= 0 && index < size) ? keys[index] : "";
  }

  public boolean is(int index, String key) {
    // A compile calls this more than anything else, so it calls nothing that it need not.
    return (index >= 0 && index < size) ? keys[index].equals(key) : key.isEmpty();
  }

  /** Whether the token is a word, keyword or not, or a quoted name. */
  public boolean isName(int index) {
    TokenKind kind = kind(index);
    return kind == TokenKind.WORD || kind == TokenKind.QUOTED_NAME;
  }

  public int start(int index) {
    return exists(index) ? starts[index] : edge(index);
  }

  public int end(int index) {
    return exists(index) ? ends[index] : edge(index);
  }

  public Range range(int index) {
    return new Range(start(index), end(index));
  }

  /** From the start of one token to the end of another. */
  public Range range(int first, int last) {
    return new Range(start(first), end(last));
  }

  public String text(int index) {
    return sql.substring(start(index), end(index));
  }

  /** The index of the last token that starts at or before an offset, or -1. */
  public int indexAt(int offset) {
    int found = Arrays.binarySearch(starts, 0, size, offset);
    return found >= 0 ? found : -found - 2;
  }

  /** Whether nothing stands between this token and the one before it. */
  public boolean touchesPrevious(int index) {
    return index > 0 && end(index - 1) == start(index);
  }

  /**
   * The index of a bracket's other half: {@link #size} if it is never closed, and -1 if it closes
   * nothing. Any other token is its own partner.
   */
  public int partner(int index) {
    return exists(index) ? partners[index] : index;
  }

  /** The index after a token, or after the whole group that it opens. */
  public int after(int index) {
    return Math.max(index, partner(index)) + 1;
  }

  /** Every index. */
  public IntStream indexes() {
    return IntStream.range(0, size);
  }

  /** The indexes outside any bracket, and those of the outermost opening brackets. */
  public IntStream outermost() {
    return IntStream.iterate(0, index -> index < size, this::after);
  }

  /** The index of the comma or parenthesis that ends a list's item, or of the end of the text. */
  public int endOfItem(int first) {
    int index = first;
    while (index < size && !is(index, ",") && !is(index, ")")) {
      index = after(index);
    }
    return index;
  }

  /** Whether the token is this name, quoted or not, in any letter case. */
  public boolean isNamed(int index, String name) {
    return isName(index) && part(index).text().equalsIgnoreCase(name);
  }

  /** A word or quoted name, without its quotes. */
  public SqlName.Part part(int index) {
    Range range = range(index);
    String text = range.of(sql);
    return kind(index) == TokenKind.QUOTED_NAME
        ? new SqlName.Part(Quotes.unquoteName(text, syntax), true, range)
        : new SqlName.Part(text, false, range);
  }

  /** What a string holds; empty for other tokens, bytes, and escapes that are not certain. */
  public Optional<String> stringValue(int index) {
    return kind(index) == TokenKind.STRING ? StringValue.of(text(index), syntax) : Optional.empty();
  }

  /**
   * A value as it must be written at an offset to stay one piece of text: escaped inside a string
   * or a quoted name, and as it is elsewhere. Empty if the quotes there have no way to escape it.
   */
  public Optional<String> spelledAt(int offset, String value) {
    int index = indexAt(offset);
    if (offset < start(index) || offset >= end(index)) {
      return Optional.of(value);
    }
    if (kind(index) == TokenKind.QUOTED_NAME) {
      return Optional.of(Quotes.escapedInName(value, sql.charAt(start(index)), syntax));
    }
    return kind(index) == TokenKind.STRING
        ? StringValue.escaped(value, text(index), syntax)
        : Optional.of(value);
  }

  private boolean exists(int index) {
    return index >= 0 && index < size;
  }

  private int edge(int index) {
    return index < 0 ? 0 : sql.length();
  }

  void add(TokenKind kind, String key, int start, int end) {
    if (size == kinds.length) {
      int capacity = Math.min(size + size / 2, sql.length());
      kinds = Arrays.copyOf(kinds, capacity);
      keys = Arrays.copyOf(keys, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      partners = Arrays.copyOf(partners, capacity);
    }
    kinds[size] = kind;
    keys[size] = key;
    starts[size] = start;
    ends[size] = end;
    partners[size] = size;
    size++;
  }

  /**
   * Drops some tokens and moves the later ones up. After that, {@link #partner} is no longer valid
   * for them.
   */
  void forget(int from, int to) {
    int end = size;
    size = from;
    for (int index = to; index < end; index++) {
      add(kinds[index], keys[index], starts[index], ends[index]);
    }
  }

  void setKind(int index, TokenKind kind) {
    kinds[index] = kind;
  }

  void setPartner(int index, int partner) {
    partners[index] = partner;
  }

  void reachDepth(int reached) {
    if (reached > MAX_DEPTH && tooDeep == null) {
      tooDeep = range(size - 1);
    }
    depth = Math.max(depth, reached);
  }

  void report(Flaw.Kind kind, Range range) {
    if (flaw == null) {
      flaw = new Flaw(kind, range);
    }
  }
}
