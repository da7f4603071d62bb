package dev.rocky.lsp;

import dev.rocky.compile.result.CompiledFunction;
import dev.rocky.compile.result.CompiledModel;
import dev.rocky.compile.result.CompiledNode;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Describes a function by its signature, and a model by its columns. */
final class Hovers {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>#|~&!]");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Hovers() {}

  static Optional<Hover> at(EditorPosition cursor) {
    return cursor
        .mention()
        .map(
            mention ->
                new Hover(
                    describe(cursor.target().node(mention.node())), Ranges.of(mention.span())));
  }

  static MarkupContent describe(CompiledNode node) {
    if (node instanceof CompiledFunction function) {
      return markdown(
          function.overload().signature().label(), function.overload().metadata().description());
    }
    var model = (CompiledModel) node;
    String columns =
        model.shape().columns().stream()
            .map(column -> "\n  " + column.name() + " " + column.type().label())
            .collect(Collectors.joining());
    return markdown(
        model.relation() + " -- " + model.strategy().type() + columns,
        model.definition().description());
  }

  /** Users' text stays text: the fence is longer than any run of backticks in the code. */
  private static MarkupContent markdown(String code, Optional<String> description) {
    int longest =
        BACKTICKS.matcher(code).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    String prose =
        description.map(text -> "\n\n" + MARKUP.matcher(text).replaceAll("\\\\$0")).orElse("");
    return new MarkupContent(MarkupKind.MARKDOWN, fence + "sql\n" + code + "\n" + fence + prose);
  }
}
