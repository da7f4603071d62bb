package dev.rocky.lsp;

import dev.rocky.compile.resolve.BoundSql.FunctionCall;
import dev.rocky.compile.resolve.ScannedSql;
import dev.rocky.function.Overload;
import dev.rocky.function.Parameter;
import dev.rocky.sql.scan.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;

/** Shows the signature of the call that the cursor is in, and which argument it is at. */
final class SignatureHints {
  private SignatureHints() {}

  static Optional<SignatureHelp> at(EditorPosition cursor) {
    return cursor
        .sqlBefore()
        .flatMap(
            before ->
                innermostCall(cursor, before.length()).map(call -> help(cursor, call, before)));
  }

  private static Optional<FunctionCall> innermostCall(EditorPosition cursor, int offset) {
    ScannedSql sql = cursor.node().sql().scanned();
    return cursor.node().sql().calls().stream()
        .filter(each -> written(sql, each.call().name().range().end()) < offset)
        .filter(each -> offset <= written(sql, each.call().closingParenthesis()))
        .reduce((outer, inner) -> inner);
  }

  private static SignatureHelp help(EditorPosition cursor, FunctionCall call, String before) {
    Overload function = cursor.target().function(call.function()).overload();
    String label = function.signature().label();
    List<ParameterInformation> parameters = new ArrayList<>();
    int searchFrom = label.indexOf('(');
    for (Parameter argument : function.parameters()) {
      String declared = argument.name().value() + " " + argument.type().value();
      int start = label.indexOf(declared, searchFrom);
      searchFrom = start + declared.length();
      var parameter = new ParameterInformation();
      parameter.setLabel(Tuple.two(start, searchFrom));
      parameters.add(parameter);
    }
    var signature = new SignatureInformation(label);
    signature.setParameters(parameters);
    function.metadata().description().ifPresent(signature::setDocumentation);
    return new SignatureHelp(
        List.of(signature), 0, activeArgument(cursor, call.call(), function, before));
  }

  private static int activeArgument(
      EditorPosition cursor, Call call, Overload function, String before) {
    int passed = call.form() == Call.Form.CHAINED ? 1 : 0;
    for (Call.Argument argument : call.arguments()) {
      int end = written(cursor.node().sql().scanned(), argument.range().end());
      if (before.indexOf(',', end) < 0) {
        return argument
            .name()
            .map(name -> function.signature().indexOf(name.text()))
            .filter(index -> index >= 0)
            .orElse(passed);
      }
      passed++;
    }
    return passed;
  }

  private static int written(ScannedSql sql, int offset) {
    return sql.variables().originalOffset(offset);
  }
}
