package dev.rocky.testing.cases;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.rocky.function.FunctionKind;
import dev.rocky.function.Parameter;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.TestValue;
import dev.rocky.warehouse.name.Relation;
import dev.rocky.warehouse.session.Rows;
import dev.rocky.warehouse.session.WarehouseException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs several cases of a function through one call of it, over a table of their arguments. Each
 * result is then compared as if its case had made the call.
 */
public record SharedCall(TestContext context) {
  /** Only arguments and results with declared types stay the same beside those of other cases. */
  public boolean takes(FunctionCase test) {
    return test.test().expected() instanceof FunctionTest.Returns
        && test.overload().kind() == FunctionKind.SCALAR
        && !Parameter.isGeneric(test.test().resultType())
        && test.doubt(context).isEmpty()
        && test.test().arguments().stream().allMatch(this::hasFixedType);
  }

  private boolean hasFixedType(FunctionTest.Argument argument) {
    return !Parameter.isGeneric(argument.type())
        && TestValue.expressions(argument.shown()).findAny().isEmpty()
        && context.dialect().argumentType(context.typeName().apply(argument.type())).isPresent();
  }

  /**
   * What each case's own query would give. Empty if a call fails.
   *
   * @param table a place for the results, whose table may be replaced
   */
  public Optional<List<Rows>> rows(List<FunctionCase> cases, Relation table) {
    var all = new IdentityHashMap<FunctionCase, Rows>();
    try {
      for (List<FunctionCase> alike : cases.stream().collect(groupingBy(this::types)).values()) {
        String results = context.dialect().render(table);
        context.session().execute("CREATE OR REPLACE TABLE " + results + " AS " + calls(alike));
        for (int row = 0; row < alike.size(); row++) {
          FunctionTest test = alike.get(row).test();
          var match = new ValueMatch((FunctionTest.Returns) test.expected(), test.resultType());
          String result = "SELECT rocky_actual FROM " + results + " WHERE rocky_row = " + row;
          all.put(alike.get(row), context.session().query(match.query(result, context)));
        }
      }
      return Optional.of(
          cases.stream().map(each -> Objects.requireNonNull(all.get(each))).toList());
    } catch (WarehouseException e) {
      return Optional.empty();
    }
  }

  private List<Optional<String>> types(FunctionCase test) {
    return test.test().arguments().stream()
        .map(each -> new StandInCasts(context).passedType(each.shown(), each.type()))
        .toList();
  }

  private String calls(List<FunctionCase> cases) {
    List<String> columns =
        IntStream.range(0, types(cases.get(0)).size()).mapToObj(at -> "rocky_" + at).toList();
    var rows = new StringJoiner(", ");
    for (int row = 0; row < cases.size(); row++) {
      rows.add(listed(String.valueOf(row), new CallSql(cases.get(row), context).values()));
    }
    return "SELECT rocky_row, %s(%s) AS rocky_actual FROM (VALUES %s) AS rocky_cases %s"
        .formatted(
            context.nameOf(cases.get(0).function()),
            String.join(", ", columns),
            rows,
            listed("rocky_row", columns));
  }

  private static String listed(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).collect(joining(", ", "(", ")"));
  }
}
