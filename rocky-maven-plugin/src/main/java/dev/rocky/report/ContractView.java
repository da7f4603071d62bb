package dev.rocky.report;

import dev.rocky.project.Contract;
import dev.rocky.report.NodeView.Setting;
import dev.rocky.setting.Located;
import java.util.ArrayList;
import java.util.List;

/** What a model promises of its columns. */
record ContractView(String file, List<Promise> promises, List<Setting> rules) {
  /** One column of the contract. What it leaves open is empty. */
  record Promise(String name, String type, String nullability) {}

  static ContractView of(Contract contract) {
    List<Setting> rules = new ArrayList<>();
    addColumns("Required", contract.required(), rules);
    addColumns("Protected", contract.protectedColumns(), rules);
    if (contract.noNewNullable().isPresent()) {
      rules.add(new Setting("Other nullable columns", "not allowed"));
    }
    if (contract.noExtraColumns().isPresent()) {
      rules.add(new Setting("Other columns", "not allowed"));
    }
    return new ContractView(
        contract.file(), contract.columns().stream().map(ContractView::promise).toList(), rules);
  }

  private static void addColumns(String rule, List<Located<String>> columns, List<Setting> rules) {
    if (!columns.isEmpty()) {
      rules.add(new Setting(rule, String.join(", ", Located.values(columns))));
    }
  }

  private static Promise promise(Contract.Column column) {
    return new Promise(
        column.name().value(),
        column.type().map(Located::value).orElse(""),
        column.nullable().map(given -> given.value() ? "nullable" : "not null").orElse(""));
  }
}
