package dev.rocky.project.seed;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A way to write numbers: the mark before the fraction, and those that may group thousands. */
enum DecimalMark {
  POINT('.', ","),
  COMMA(',', ". \u00A0\u202F");

  private static final int LONGEST = 80;

  private final char mark;
  private final String groupMarks;
  private final Pattern number;

  DecimalMark(char mark, String groupMarks) {
    this.mark = mark;
    this.groupMarks = groupMarks;
    this.number =
        Pattern.compile(
            "[-+]?(?=[%1$c]?\\d)(?:\\d*+|[1-9]\\d{0,2}(?:[%2$s]\\d{3})++)(?:[%1$c]\\d++)?(?:[eE][-+]?\\d{1,3})?"
                .formatted(mark, groupMarks));
  }

  static DecimalMark of(char mark) {
    return mark == COMMA.mark ? COMMA : POINT;
  }

  boolean reads(String value) {
    return value.length() <= LONGEST && number.matcher(value).matches();
  }

  /** The number as SQL writes it, with a point and no groups. */
  String plain(String value) {
    return StringUtils.replaceChars(value, mark + groupMarks, ".");
  }
}
