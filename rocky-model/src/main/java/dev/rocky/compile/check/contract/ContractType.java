package dev.rocky.compile.check.contract;

import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.diagnostic.NearestName;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A type as a contract spells it. */
final class ContractType {
  private static final Pattern DECIMAL =
      Pattern.compile("Decimal\\( *(\\d{1,4}) *(?:, *(\\d{1,4}) *)?\\)");
  private static final Pattern WITH_ELEMENTS = Pattern.compile("(Array|Map)<.*>");

  private ContractType() {}

  /** Nothing for a spelling that matches no column, such as {@code BIGINT}. */
  static Optional<ColumnType> read(String written) {
    Matcher decimal = DECIMAL.matcher(written);
    if (decimal.matches()) {
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      return Optional.of(ColumnType.decimal(Integer.parseInt(decimal.group(1)), scale));
    }
    Matcher nested = WITH_ELEMENTS.matcher(written);
    String label = nested.matches() ? nested.group(1) : written;
    return kinds().filter(kind -> kind.label().equals(label)).findFirst().map(ColumnType::of);
  }

  /** What to write instead of such a spelling. */
  static String hint(String written) {
    List<String> labels = kinds().map(TypeKind::label).toList();
    ColumnType sql = ColumnType.fromSql(written);
    return Optional.of(sql)
        .filter(type -> type.kind().isKnown())
        .map(ColumnType::label)
        .or(() -> NearestName.among(labels, written))
        .map(label -> "a contract spells it " + label)
        .orElse("the types are " + String.join(", ", labels));
  }

  private static Stream<TypeKind> kinds() {
    return Stream.of(TypeKind.values()).filter(TypeKind::isKnown);
  }
}
