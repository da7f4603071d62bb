package dev.rocky.project.toml;

import dev.rocky.project.toml.Node.Place;
import dev.rocky.setting.TestValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A TOML text with the plain strings that end its lines left empty. Most sidecars differ only in
 * those, such as their descriptions, so one parse of the blank form serves many files.
 */
record BlankForm(String text, Map<Integer, String> stringByLine) {
  static BlankForm of(String written) {
    var blank = new StringBuilder(written.length());
    Map<Integer, String> strings = new HashMap<>();
    int line = 1;
    int copied = 0;
    int depth = 0;
    for (int at = 0, end; at < written.length(); at = end) {
      end = Lexemes.end(written, at);
      char first = written.charAt(at);
      if (first == '[' || first == '{') {
        depth++;
      } else if (first == ']' || first == '}') {
        depth--;
      } else if (first == '"' && depth == 0 && isPlainAndLast(written, at, end)) {
        for (; copied <= at; copied++) {
          char next = written.charAt(copied);
          line += next == '\n' ? 1 : 0;
          blank.append(next);
        }
        strings.put(line, written.substring(at + 1, end - 1));
        copied = end - 1;
      }
    }
    return new BlankForm(blank.append(written.substring(copied)).toString(), strings);
  }

  /**
   * A plain string means just what it spells: it has no escape, variable or forbidden character.
   * One that is last on its line moves nothing else when it is emptied.
   */
  private static boolean isPlainAndLast(String text, int start, int end) {
    int close = end - 1;
    if (close == start
        || text.charAt(close) != '"'
        || (end < text.length() && text.charAt(end) != '\n')) {
      return false;
    }
    for (int at = start + 1; at < close; at++) {
      char next = text.charAt(at);
      boolean isSpecial = next == '"' || next == '\\' || next == '$' || next == '\u007F';
      if (isSpecial || next < ' ' || next >= Character.MIN_SURROGATE) {
        return false;
      }
    }
    return true;
  }

  /** The tree of the written text, given that of the blank one. */
  Node fill(Node node) {
    if (node.content() instanceof Node.Table table) {
      Map<String, Node> entries = new LinkedHashMap<>();
      for (Map.Entry<String, Node> entry : table.entries().entrySet()) {
        entries.put(entry.getKey(), fill(entry.getValue()));
      }
      return new Node(new Node.Table(entries), node.key(), node.place());
    }
    if (node.content() instanceof Node.Array array) {
      List<Node> items = new ArrayList<>();
      for (Node item : array.items()) {
        items.add(fill(item));
      }
      return new Node(new Node.Array(items), node.key(), node.place());
    }
    Place empty = node.place();
    String string = stringByLine.get(empty.line());
    return string == null
        ? node
        : new Node(
            new Node.Scalar(new TestValue.Text(string), string),
            node.key(),
            new Place(empty.line(), empty.column(), empty.length() + string.length()));
  }
}
