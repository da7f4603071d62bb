package dev.rocky.compile.check;

import dev.rocky.compile.Compiler;
import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.diagnostic.SourceText;
import dev.rocky.diagnostic.Span;
import dev.rocky.fixture.TestProject;
import dev.rocky.warehouse.session.Drivers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A small project with two upstream models, and a model under test whose SQL marks a spot. */
public final class Shop {
  static final String SAMPLE =
      """
      CREATE SCHEMA raw;
      CREATE TABLE raw.orders (id BIGINT NOT NULL, customer_id BIGINT NOT NULL, amount DECIMAL(12,2),
        placed TIMESTAMP NOT NULL, due DATE, tags VARCHAR[]);
      CREATE TABLE raw.customers (id BIGINT NOT NULL, email VARCHAR(80), weight DOUBLE PRECISION);
      """;
  static final String ORDERS = "SELECT id, customer_id, amount, placed, due, tags FROM raw.orders";
  static final String CUSTOMERS = "SELECT id, email, weight FROM raw.customers";

  /** Shared, so that the sample data is loaded once. */
  private static final Compiler COMPILER = new Compiler(Drivers.CLASS_PATH, Optional.empty());

  private final TestProject project;

  public Shop(Path directory) {
    project =
        new TestProject(directory)
            .sampleData(SAMPLE)
            .model("orders", ORDERS)
            .model("customers", CUSTOMERS);
  }

  public TestProject project() {
    return project;
  }

  List<Diagnostic> diagnostics() {
    return COMPILER.compile(project.request()).diagnostics();
  }

  /** Each finding as its code and the text that it marks, such as {@code E039 amont}. */
  List<String> marks() {
    return diagnostics().stream()
        .map(each -> (each.code() + " " + marked(each.span())).strip())
        .toList();
  }

  public List<String> marks(String sql) {
    return marks(sql, "");
  }

  List<String> marks(String sql, String sidecar) {
    project.model("m", sql, sidecar);
    return marks();
  }

  public CompiledModel model(String sql) {
    return COMPILER.compile(project.model("m", sql).request()).models().stream()
        .filter(each -> each.name().equals("m"))
        .findFirst()
        .orElseThrow();
  }

  /** Each column as its name and type, with a {@code !} if it is never NULL. */
  String columns(String sql) {
    return model(sql).shape().columns().stream()
        .map(Shop::describe)
        .collect(Collectors.joining(", "));
  }

  private static String describe(Column column) {
    return column.name()
        + " "
        + column.type().label()
        + (column.nullability().admitsNull() ? "" : "!");
  }

  private String marked(Span span) {
    var text = new SourceText(span.file(), project.read(span.file()));
    int start = text.offset(span.line(), span.column());
    return text.text().substring(start, start + span.length());
  }
}
