package dev.rocky.sql.parse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How a run of operator tokens binds. That depends only on their shapes, which repeat from model to
 * model, so JSqlParser is asked once for each.
 *
 * @param first the index of its first operator token
 * @param end the index after its last
 * @param operands in order; the operators and keywords are the tokens around them
 */
record Precedence(Form form, int first, int end, List<Precedence> operands) {
  private static final int LONGEST_REMEMBERED = 64;
  private static final int MOST_REMEMBERED = 4096;
  private static final Map<String, Optional<Precedence>> BY_SHAPES = new ConcurrentHashMap<>();

  enum Form {
    OPERAND,
    PREFIX,
    POSTFIX,
    /** Infix operators that bind from the left. */
    CHAIN,
    BETWEEN
  }

  /** Empty unless JSqlParser reads all of the operator tokens as one expression. */
  static Optional<Precedence> of(List<OperatorToken> pieces) {
    if (pieces.size() == 2) {
      // A prefix or a postfix alone needs no parser.
      int at = pieces.get(0).shape() == OperatorToken.Shape.OPERAND ? 0 : 1;
      var operand = new Precedence(Form.OPERAND, at, at + 1, List.of());
      return Optional.of(
          new Precedence(at == 0 ? Form.POSTFIX : Form.PREFIX, 0, 2, List.of(operand)));
    }
    if (pieces.size() > LONGEST_REMEMBERED) {
      return OperatorParser.parse(pieces);
    }
    StringBuilder shapes = new StringBuilder(4 * pieces.size());
    for (OperatorToken piece : pieces) {
      shapes.append(piece.shape().spelling()).append(' ');
    }
    String key = shapes.toString();
    Optional<Precedence> binding = BY_SHAPES.get(key);
    if (binding == null) {
      if (BY_SHAPES.size() >= MOST_REMEMBERED) {
        BY_SHAPES.clear();
      }
      binding = BY_SHAPES.computeIfAbsent(key, unknown -> OperatorParser.parse(pieces));
    }
    return binding;
  }
}
