package dev.rocky.compile;

import dev.rocky.compile.analysis.result.Column;
import dev.rocky.compile.analysis.result.Determinism;
import dev.rocky.compile.analysis.result.FunctionAnalysis;
import dev.rocky.compile.analysis.result.ModelAnalysis;
import dev.rocky.compile.analysis.result.TableShape;
import dev.rocky.compile.analysis.type.ColumnType;
import dev.rocky.compile.analysis.type.Nullability;
import dev.rocky.compile.analysis.type.Origin;
import dev.rocky.compile.analysis.type.TypeKind;
import dev.rocky.compile.cache.CacheReader;
import dev.rocky.compile.cache.QuickDigest;
import dev.rocky.compile.cache.StoredDiagnostic;
import dev.rocky.compile.cache.Values;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Function;
import java.util.List;

/**
 * What parsing and typing one model or function gave, in the form that is cached.
 *
 * @param interfaceHash a digest of all that a reader or caller can see of it
 */
record NodeAnalysis(
    TableShape shape,
    List<TableShape> results,
    Determinism determinism,
    boolean full,
    List<Diagnostic> diagnostics,
    String interfaceHash) {

  /** The analysis of a node whose text has errors that make parsing pointless. */
  static final NodeAnalysis NOTHING =
      new NodeAnalysis(TableShape.UNKNOWN, List.of(), Determinism.UNPROVEN, false, List.of(), "");

  static NodeAnalysis of(ModelAnalysis model) {
    var interfaceHash = new QuickDigest();
    write(model.shape(), interfaceHash);
    return new NodeAnalysis(
        model.shape(),
        List.of(),
        model.determinism(),
        model.full(),
        model.diagnostics(),
        interfaceHash.hex());
  }

  static NodeAnalysis of(FunctionAnalysis function, Function definition) {
    var interfaceHash = new QuickDigest();
    interfaceHash.texts(definition.seenByCallers());
    interfaceHash.constant(function.determinism());
    interfaceHash.list(function.results(), NodeAnalysis::write);
    return new NodeAnalysis(
        TableShape.UNKNOWN,
        function.results(),
        function.determinism(),
        function.full(),
        function.diagnostics(),
        interfaceHash.hex());
  }

  FunctionAnalysis asFunction() {
    return new FunctionAnalysis(diagnostics, full, determinism, results);
  }

  void store(Values out) {
    write(shape, out);
    out.list(results, NodeAnalysis::write);
    out.constant(determinism);
    out.flag(full);
    out.list(diagnostics, StoredDiagnostic::write);
    out.text(interfaceHash);
  }

  static NodeAnalysis read(CacheReader in) {
    return new NodeAnalysis(
        shape(in),
        in.list(NodeAnalysis::shape),
        in.constant(Determinism.values()),
        in.flag(),
        in.list(StoredDiagnostic::read),
        in.text());
  }

  private static void write(TableShape shape, Values out) {
    out.list(shape.columns(), NodeAnalysis::write);
    out.flag(shape.open());
    out.list(shape.unlisted(), NodeAnalysis::write);
  }

  private static void write(Column column, Values out) {
    out.text(column.name());
    out.constant(column.spelling());
    write(column.type(), out);
    out.constant(column.nullability());
    out.list(column.lineage(), NodeAnalysis::write);
    out.texts(column.classification());
    out.texts(column.functions());
  }

  private static TableShape shape(CacheReader in) {
    return new TableShape(in.list(NodeAnalysis::column), in.flag(), in.list(NodeAnalysis::origin));
  }

  private static Column column(CacheReader in) {
    return new Column(
        in.text(),
        in.constant(Column.Spelling.values()),
        type(in),
        in.constant(Nullability.values()),
        in.list(NodeAnalysis::origin),
        in.texts(),
        in.texts());
  }

  private static void write(ColumnType type, Values out) {
    out.constant(type.kind());
    out.number(type.precision());
    out.number(type.scale());
    out.list(
        type.members(),
        (member, values) -> {
          values.text(member.name());
          write(member.type(), values);
        });
  }

  private static ColumnType type(CacheReader in) {
    return new ColumnType(
        in.constant(TypeKind.values()),
        in.number(),
        in.number(),
        in.list(each -> new ColumnType.Member(each.text(), type(each))));
  }

  private static void write(Origin origin, Values out) {
    out.constant(origin.kind());
    out.text(origin.table());
    out.text(origin.column());
  }

  private static Origin origin(CacheReader in) {
    return new Origin(in.constant(Origin.Kind.values()), in.text(), in.text());
  }
}
