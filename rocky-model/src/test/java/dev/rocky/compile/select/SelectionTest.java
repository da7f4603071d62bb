package dev.rocky.compile.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocky.compile.result.Compilation;
import dev.rocky.diagnostic.Progress;
import dev.rocky.diagnostic.UserError;
import dev.rocky.fixture.TestProject;
import dev.rocky.graph.NodeId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
  private static Compilation compilation;

  @BeforeAll
  static void compile(@TempDir Path directory) {
    compilation =
        new TestProject(directory)
            .append(
                "rocky.toml",
                "[selectors]\nnightly = \"tag:finance+\"\nping = \"selector:pong\"\npong = \"selector:ping\"\n")
            .function("cents(n BIGINT) RETURNS DOUBLE", "n / 100.0")
            .function("gross(n BIGINT) RETURNS DOUBLE", "cents(n) * 1.2")
            .model("staging/stg_sales", "SELECT n FROM raw.sales", "[strategy]\ntype = \"view\"")
            .model("staging/stg_shops", "SELECT id FROM crm.shops")
            .model(
                "marts/revenue",
                "SELECT gross(n) AS gross FROM stg_sales",
                "tags = { team = \"finance\" }\ntarget = { schema = \"marts\" }")
            .model("marts/board", "SELECT gross, id FROM revenue, stg_shops")
            .compile();
  }

  private static String names(SelectionRequest request) {
    return request.resolve(compilation, Baseline.NONE, Progress.SILENT).nodes().stream()
        .map(NodeId::name)
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          revenue                    | revenue
          CENTS                      | cents
          stg_s?les fqn:bo*          | board stg_sales
          +revenue                   | cents gross revenue stg_sales
          1+revenue                  | gross revenue stg_sales
          cents+                     | cents gross board revenue
          cents+2                    | cents gross revenue
          @stg_shops                 | cents gross board revenue stg_sales stg_shops
          +board,kind:function       | cents gross
          tag:team tag:team=finance  | revenue
          path:staging               | stg_sales stg_shops
          ./models/marts/            | board revenue
          path:functions             | cents gross
          board.sql file:cents       | cents board
          config.materialized:view   | stg_sales
          config.type:table,stg_*    | stg_shops
          config.schema:MARTS        | revenue
          config.schema:main,kind:model | board stg_sales stg_shops
          config.database:test,b*    | board
          config.alias:board         | board
          source:raw source:crm.shops | stg_sales stg_shops
          selector:nightly           | board revenue
          """)
  void selects(String expression, String expected) {
    assertThat(names(SelectionRequest.select(expression))).isEqualTo(expected);
  }

  @Test
  void exclusionComesLast() {
    assertThat(names(SelectionRequest.select("+board").excluding("+revenue")))
        .isEqualTo("board stg_shops");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          revenu          | No model, function or seed matches revenu. Did you mean revenue?
          tag:financ      | Did you mean finance?
          tags:finance    | unknown method tags. Did you mean tag?
          @board+         | mixes @ with +
          board, revenue  | board, is not a selector
          kind:table      | write function or model
          state:changed   | write modified or new
          selector:nighly | Did you mean nightly?
          selector:ping   | ping -> pong -> ping
          """)
  void refuses(String expression, String message) {
    assertThatThrownBy(() -> names(SelectionRequest.select(expression)))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void aMisspeltExclusionIsRefusedButAnEmptyPatternOnlyWarns() {
    List<String> printed = new ArrayList<>();

    assertThatThrownBy(() -> names(SelectionRequest.NONE.excluding("bord")))
        .hasMessageContaining("board?");
    assertThat(
            SelectionRequest.select("old_*")
                .resolve(compilation, Baseline.NONE, (level, line) -> printed.add(line))
                .nodes())
        .isEmpty();
    assertThat(printed).containsExactly("old_* matches nothing in the chosen pipelines");
  }

  @Property(seed = "1", tries = 3000)
  void anyTextParsesWithoutLossOrIsRefusedPlainly(
      @ForAll
          @StringLength(max = 14)
          @Chars({'a', '9', '+', '@', ':', ',', ' ', '*', '/', '\\', '\n'})
          String text) {
    try {
      assertThat(
              Term.parseAll(text).stream()
                  .flatMap(List::stream)
                  .map(Term::written)
                  .collect(Collectors.joining()))
          .isEqualTo(text.replaceAll("[\\s,]", ""));
    } catch (UserError refusal) {
      assertThat(refusal).hasMessageContaining("selector");
    }
  }
}
