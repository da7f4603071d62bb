package dev.rocky.compile.check.contract;

import dev.rocky.compile.analysis.AnalyzedQuery;
import dev.rocky.compile.analysis.Field;
import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.compile.check.subject.Hints;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.NearestName;
import dev.rocky.diagnostic.Span;
import dev.rocky.project.Contract;
import dev.rocky.project.ModelDefinition;
import dev.rocky.setting.Located;
import dev.rocky.sql.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** E010 to E014, E059, E063, W010 and I003: a model's output against its contract. */
public final class ContractCheck {
  private final String model;
  private final Contract contract;
  private final AnalyzedQuery output;
  private final Code unchecked;
  private final Optional<CheckedModel> written;
  private final Map<String, Field> fields = new HashMap<>();
  private final List<Diagnostic> found = new ArrayList<>();

  private ContractCheck(
      String model,
      Contract contract,
      AnalyzedQuery output,
      Code unchecked,
      Optional<CheckedModel> written) {
    this.model = model;
    this.contract = contract;
    this.output = output;
    this.unchecked = unchecked;
    this.written = written;
    output.fields().stream()
        .filter(Field::isNamed)
        .forEach(field -> fields.putIfAbsent(field.name(), field));
  }

  public static List<Diagnostic> inspect(CheckedModel model) {
    Code unchecked =
        model.settings().strictContracts() ? Code.STRICT_TYPE_UNCHECKED : Code.TYPE_UNCHECKED;
    Contract contract = model.definition().contract().orElse(null);
    return contract == null
        ? List.of()
        : new ContractCheck(model.name(), contract, model.output(), unchecked, Optional.of(model))
            .run();
  }

  /**
   * Checks the columns that a warehouse really built. It may have changed the letter case of their
   * names, which the compiler has already compared as written.
   */
  public static List<Diagnostic> inspectBuilt(ModelDefinition model, TableShape built) {
    if (model.contract().isEmpty()) {
      return List.of();
    }
    Contract contract = model.contract().get();
    Set<String> names = mentioned(contract);
    List<Column> columns = new ArrayList<>();
    for (Column column : built.columns()) {
      String name =
          names.stream().filter(column.name()::equalsIgnoreCase).findFirst().orElse(column.name());
      columns.add(Column.of(name, column.type(), column.nullability()));
    }
    AnalyzedQuery output = AnalyzedQuery.of(TableShape.of(columns), Range.at(0));
    return new ContractCheck(
            model.name().value(), contract, output, Code.TYPE_UNCHECKED, Optional.empty())
        .run();
  }

  public static Set<String> mentioned(Contract contract) {
    Set<String> names = new LinkedHashSet<>();
    contract.columns().forEach(column -> names.add(column.name().value()));
    names.addAll(Located.values(contract.required()));
    names.addAll(Located.values(contract.protectedColumns()));
    return names;
  }

  private List<Diagnostic> run() {
    contract.required().forEach(name -> expect(name, Code.REQUIRED_COLUMN_MISSING, "requires"));
    contract
        .protectedColumns()
        .forEach(name -> expect(name, Code.PROTECTED_COLUMN_MISSING, "protects"));
    List<String> required = Located.values(contract.required());
    for (Contract.Column column : contract.columns()) {
      Field field = fields.get(column.name().value());
      if (field != null || !isMissing(column.name().value())) {
        found.addAll(new ContractColumnCheck(model, column, field, written, unchecked).inspect());
      } else if (!required.contains(column.name().value())) {
        expect(column.name(), Code.DESCRIBED_COLUMN_MISSING, "describes");
      }
    }
    contract.noNewNullable().ifPresent(this::noNewNullable);
    contract.noExtraColumns().ifPresent(this::noExtraColumns);
    return found;
  }

  private Span place(Field field, Span rule) {
    return written.map(query -> query.span(field)).orElse(rule);
  }

  private boolean isMissing(String name) {
    return !fields.containsKey(name) && output.unlisted(name).isEmpty();
  }

  private void expect(Located<String> name, Code code, String verb) {
    if (isMissing(name.value())) {
      String message =
          "%s has no column %s, which its contract %s".formatted(model, name.value(), verb);
      List<String> names =
          output.fields().stream().filter(Field::isNamed).map(Field::name).toList();
      found.add(
          Hints.withNames(
              Diagnostic.of(code, name.span(), message), name.value(), names, "its columns are"));
    }
  }

  private void noNewNullable(Span rule) {
    if (contract.columns().isEmpty()) {
      found.add(
          Diagnostic.of(
                  Code.NEW_NULLABLE_COLUMN,
                  rule,
                  "no_new_nullable has no [[columns]] to tell old columns from new")
              .suggest("list the columns of " + model + " under [[columns]]"));
      return;
    }
    Set<String> listed =
        contract.columns().stream()
            .map(column -> column.name().value())
            .collect(Collectors.toSet());
    for (Field field : output.fields()) {
      if (!listed.contains(field.name()) && field.value().nullability().breaksContract()) {
        String message =
            "%s can be NULL, and the contract of %s allows no new nullable column"
                .formatted(field.name(), model);
        found.add(
            Diagnostic.of(Code.NEW_NULLABLE_COLUMN, place(field, rule), message)
                .suggest(
                    "add it to [[columns]] in " + contract.file() + ", or wrap it in coalesce()"));
      }
    }
  }

  private void noExtraColumns(Span rule) {
    Set<String> allowed = mentioned(contract);
    for (Field field : output.fields()) {
      boolean misspelt =
          field.value().kind() == TypeKind.INVALID
              && NearestName.among(allowed, field.name()).isPresent();
      if (!allowed.contains(field.name()) && !misspelt) {
        String message =
            "the contract of %s allows no column named %s".formatted(model, field.name());
        found.add(
            Diagnostic.of(Code.COLUMN_OUTSIDE_CONTRACT, place(field, rule), message)
                .suggest("remove it, or add it to [[columns]] in " + contract.file()));
      }
    }
    if (output.isOpen()) {
      found.add(
          Diagnostic.of(
                  Code.COLUMN_OUTSIDE_CONTRACT,
                  rule,
                  "no_extra_columns cannot hold, because the columns of %s cannot be listed"
                      .formatted(model))
              .suggest("name the columns in its query, or create its sources in data/seed.sql"));
    }
  }
}
