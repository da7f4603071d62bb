package dev.rocky.compile.check;

import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.project.Assertion;
import dev.rocky.project.Freshness;
import dev.rocky.project.Layout;
import dev.rocky.project.ModelDefinition;
import dev.rocky.project.ModelMetadata;
import dev.rocky.project.Strategy;
import dev.rocky.setting.Located;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** W006, W509 and E506: a setting that names a column which the model does not output. */
final class NamedColumnCheck {
  private final CheckedModel model;
  private final List<Diagnostic> found = new ArrayList<>();

  private NamedColumnCheck(CheckedModel model) {
    this.model = model;
  }

  static List<Diagnostic> inspect(CheckedModel model) {
    ModelDefinition definition = model.definition();
    var check = new NamedColumnCheck(model);
    check.strategy(model.strategy());
    check.surrogateKeys();
    check.layout(definition.metadata());
    check.expectKeys(definition.classification(), "classified here");
    check.expectKeys(definition.columnDescriptions(), "described here");
    for (Assertion assertion : definition.assertions()) {
      check.assertion(assertion);
    }
    // A column that many models inherit need not be in each of them.
    Located<String> time = definition.freshness().flatMap(Freshness::timeColumn).orElse(null);
    if (time != null && time.span().file().equals(definition.settingsFile())) {
      check.expect(Code.NAMED_COLUMN_MISSING, List.of(time), "the time_column of its freshness");
    }
    return check.found;
  }

  private void expectKeys(Map<String, Located<String>> byColumn, String role) {
    for (Map.Entry<String, Located<String>> entry : byColumn.entrySet()) {
      expect(Code.NAMED_COLUMN_MISSING, List.of(entry.getValue().with(entry.getKey())), role);
    }
  }

  private void assertion(Assertion assertion) {
    List<Located<String>> columns =
        assertion.rule().namedColumns().stream()
            .map(name -> new Located<>(name, assertion.span()))
            .toList();
    expect(Code.NAMED_COLUMN_MISSING, columns, "tested by " + assertion.name());
  }

  private void strategy(Strategy strategy) {
    Code code =
        strategy instanceof Strategy.Snapshot ? Code.RISKY_SNAPSHOT : Code.MERGE_KEY_MISSING;
    for (var setting : new TreeMap<>(strategy.matchedColumns()).entrySet()) {
      expect(code, setting.getValue(), "in its " + setting.getKey());
    }
  }

  private void layout(ModelMetadata metadata) {
    for (var index : metadata.indexes()) {
      expect(Code.NAMED_COLUMN_MISSING, index.columns(), "in an index");
    }
    for (var setting : metadata.layout().values().entrySet()) {
      if (setting.getKey().hasTerms()) {
        expect(
            Code.NAMED_COLUMN_MISSING,
            setting.getValue().stream().map(term -> term.map(Layout::columnOf)).toList(),
            "in its " + setting.getKey().key());
      }
    }
  }

  private void surrogateKeys() {
    for (ModelDefinition.SurrogateKey key : model.definition().surrogateKeys()) {
      expect(Code.UNKNOWN_REFERENCE, key.columns(), "part of the key " + key.name().value());
    }
  }

  private void expect(Code code, List<Located<String>> columns, String role) {
    for (Located<String> column : columns) {
      if (model.output().lacks(column.value())) {
        found.add(model.missing(code, column, role));
      }
    }
  }
}
