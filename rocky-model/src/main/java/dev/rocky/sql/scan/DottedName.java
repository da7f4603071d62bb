package dev.rocky.sql.scan;

import dev.rocky.sql.Feature;
import dev.rocky.sql.Range;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads names such as {@code catalog.schema.table} in tokens. */
public final class DottedName {
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+(\\.\\w+){0,2}");

  private DottedName() {}

  /** The index after the name that starts at a token. */
  public static int end(Tokens tokens, int first) {
    int end = first + 1;
    while (tokens.is(end, ".")) {
      int part = tokens.is(end + 1, ".") ? end + 2 : end + 1;
      if (!tokens.isName(part) || tokens.is(part, "FROM")) {
        break;
      }
      end = part + 1;
    }
    return end;
  }

  /** Like {@link #end}, with BigQuery's {@code my-project.d.t} and with {@code IDENTIFIER('t')}. */
  public static int endOfTable(Tokens tokens, int first) {
    if (nameInString(tokens, first).isPresent()) {
      return first + 4;
    }
    int last = first;
    if (!tokens.syntax().has(Feature.PROJECT_PATHS)) {
      return end(tokens, first);
    }
    while (tokens.touchesPrevious(last + 1) && isPieceOfProject(tokens, last + 1)) {
      last++;
    }
    int end = end(tokens, last);
    return tokens.is(end, "*") && tokens.touchesPrevious(end) ? end + 1 : end;
  }

  private static Optional<String> nameInString(Tokens tokens, int first) {
    boolean applies =
        tokens.is(first, "IDENTIFIER")
            && tokens.is(first + 1, "(")
            && tokens.is(first + 3, ")")
            && tokens.syntax().hasKeyword("IDENTIFIER");
    return applies
        ? tokens.stringValue(first + 2).filter(PLAIN_NAME.asMatchPredicate())
        : Optional.empty();
  }

  private static boolean isPieceOfProject(Tokens tokens, int index) {
    return tokens.is(index, "-")
        || tokens.kind(index) == TokenKind.WORD
        || tokens.kind(index) == TokenKind.NUMBER;
  }

  /** The name in the tokens from {@code first} up to {@code end}. */
  public static SqlName read(Tokens tokens, int first, int end) {
    if (end == first + 1 && tokens.kind(first) == TokenKind.WORD) {
      return new SqlName(List.of(tokens.part(first)));
    }
    Optional<String> inString = end == first + 4 ? nameInString(tokens, first) : Optional.empty();
    if (inString.isPresent()) {
      Range whole = tokens.range(first, end - 1);
      return new SqlName(
          Stream.of(inString.get().split("\\.", -1))
              .map(text -> new SqlName.Part(text, false, whole))
              .toList());
    }
    List<SqlName.Part> parts = new ArrayList<>(3);
    int start = first;
    for (int index = first; index <= end; index++) {
      if (index == end || tokens.is(index, ".")) {
        addPart(tokens, start, index, parts);
        start = index + 1;
      }
    }
    return new SqlName(parts);
  }

  private static void addPart(Tokens tokens, int first, int end, List<SqlName.Part> parts) {
    if (end != first + 1) {
      Range range = end == first ? Range.at(tokens.start(first)) : tokens.range(first, end - 1);
      parts.add(new SqlName.Part(range.of(tokens.sql()), false, range));
      return;
    }
    SqlName.Part part = tokens.part(first);
    if (!tokens.syntax().has(Feature.PROJECT_PATHS) || !part.text().contains(".")) {
      parts.add(part);
      return;
    }
    // The dots before a colon are those of a domain, as in example.com:project.dataset.table.
    String[] pieces = part.text().split("\\.(?![^:]*:)", -1);
    int start = part.range().start();
    for (int piece = 0; piece < pieces.length; piece++) {
      int stop = start + pieces[piece].length() + (piece == 0 ? 1 : 0);
      Range range = new Range(start, piece == pieces.length - 1 ? part.range().end() : stop);
      parts.add(new SqlName.Part(pieces[piece], true, range));
      start = stop + 1;
    }
  }
}
