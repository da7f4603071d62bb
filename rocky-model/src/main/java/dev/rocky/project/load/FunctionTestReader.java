package dev.rocky.project.load;

import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.function.Parameter;
import dev.rocky.project.toml.Section;
import dev.rocky.project.toml.Setting;
import dev.rocky.setting.FunctionTest;
import dev.rocky.setting.TestValue;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the {@code [[test]]} entries of one function. */
final class FunctionTestReader {
  private static final Set<String> KEYS =
      Keys.of("name description args expect expect_error tolerance on");

  private final String function;
  private final List<Parameter> declared;
  private final List<String> declaredNames;
  private final TestNames names = new TestNames();

  private FunctionTestReader(String function, List<Parameter> declared) {
    this.function = function;
    this.declared = declared;
    this.declaredNames = declared.stream().map(argument -> argument.name().value()).toList();
  }

  static List<FunctionTest> read(Section sidecar, String function, List<Parameter> declared) {
    var reader = new FunctionTestReader(function, declared);
    return sidecar.each(
        "test", each -> each.reporting(Code.INVALID_TEST).section().flatMap(reader::test));
  }

  private Optional<FunctionTest> test(Section test) {
    test.allow(KEYS);
    String name = names.of(test).value();
    Optional<List<TestValue>> arguments = arguments(test);
    Optional<FunctionTest.Expectation> expected = expectation(test);
    boolean targetOnly = test.get("on").flatMap(each -> each.choice(Set.of("target"))).isPresent();
    return arguments.flatMap(
        values ->
            expected.map(
                outcome -> new FunctionTest(name, test.span(), values, outcome, targetOnly)));
  }

  private Optional<List<TestValue>> arguments(Section test) {
    if (!test.has("args") && declared.stream().allMatch(each -> each.defaultValue().isPresent())) {
      return Optional.of(completed(Map.of()));
    }
    return test.require("args", "[" + String.join(", ", declaredNames) + "]")
        .flatMap(args -> args.isTable() ? named(test.section("args")) : positional(args));
  }

  private Optional<List<TestValue>> positional(Setting args) {
    List<Setting> passed = args.items();
    long fewest = declared.stream().filter(each -> each.defaultValue().isEmpty()).count();
    if (passed.size() < fewest || passed.size() > declared.size()) {
      String count = fewest == declared.size() ? "" + fewest : fewest + " to " + declared.size();
      args.reject(
          function
              + " takes "
              + count
              + (count.equals("1") ? " argument" : " arguments")
              + ", but this test passes "
              + passed.size(),
          "it is declared as "
              + function
              + "("
              + String.join(", ", declaredNames)
              + "); write NULL as { sql = \"NULL\" }");
      return Optional.empty();
    }
    Map<Integer, TestValue> values = new HashMap<>();
    passed.forEach(each -> values.put(values.size(), each.testValue()));
    return Optional.of(completed(values));
  }

  private Optional<List<TestValue>> named(Section args) {
    Map<Integer, TestValue> values = new HashMap<>();
    for (Setting each : args.all()) {
      int index =
          IntStream.range(0, declared.size())
              .filter(at -> declaredNames.get(at).equalsIgnoreCase(each.key()))
              .findFirst()
              .orElse(-1);
      if (index < 0) {
        args.report(
            Diagnostic.of(
                    Code.INVALID_TEST, each.keySpan(), function + " has no argument " + each.key())
                .suggestNearest(each.key(), declaredNames)
                .suggest(
                    "it is declared as "
                        + function
                        + "("
                        + String.join(", ", declaredNames)
                        + ")"));
      } else if (values.put(index, each.testValue()) != null) {
        each.reject(each.key() + " is passed twice", "remove one of the two");
      }
    }
    return values.size() == args.all().size() ? Optional.of(completed(values)) : Optional.empty();
  }

  private List<TestValue> completed(Map<Integer, TestValue> passed) {
    return IntStream.range(0, declared.size())
        .mapToObj(index -> passed.getOrDefault(index, omitted(declared.get(index))))
        .toList();
  }

  private static TestValue omitted(Parameter argument) {
    return argument.defaultValue().<TestValue>map(TestValue.Sql::new).orElse(TestValue.NULL);
  }

  private static Optional<FunctionTest.Expectation> expectation(Section test) {
    Optional<Setting> error = test.get("expect_error");
    if (error.isEmpty()) {
      Optional<BigDecimal> tolerance = test.get("tolerance").flatMap(FunctionTestReader::tolerance);
      return test.require("expect", "the result, or expect_error = \"part of the message\"")
          .map(value -> new FunctionTest.Returns(value.testValue(), tolerance));
    }
    if (test.has("expect")) {
      error
          .get()
          .reject("a test cannot have both expect and expect_error", "remove one of the two");
      return Optional.empty();
    }
    return error.get().words().map(part -> new FunctionTest.Fails(part.value()));
  }

  private static Optional<BigDecimal> tolerance(Setting setting) {
    return setting
        .number()
        .filter(
            number ->
                setting.check(
                    number.signum() >= 0, "is negative", "write a distance, such as 1e-9"));
  }
}
