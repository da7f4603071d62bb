package dev.rocky.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocky.sql.parse.Parse;
import dev.rocky.sql.parse.SqlParser;
import dev.rocky.sql.scan.SqlFacts;
import dev.rocky.sql.scan.TableRead;
import dev.rocky.sql.token.NormalForm;
import dev.rocky.sql.token.Substitution;
import dev.rocky.sql.token.TokenKind;
import dev.rocky.sql.token.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SqlFuzzTest {
  private static final String SEED = "20250301";
  private static final List<Corpus.Entry> CORPUS = Corpus.all();
  private static final String[] FRAGMENTS =
      """
      ' " ` ''' $$ $a$ e' r" \\ -- // # /* */ ( ) [ ] { } < > , . ; : :: := -> * - @ @var( @var(a)
      @var(b, @start_date 1 1e .5 a é ARRAY SELECT FROM WITH AS JOIN CASE WHEN END IN NOT TABLE"""
          .split("\\s");

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.oneOf(
            Arbitraries.of(FRAGMENTS), Arbitraries.of(" ", "\n"), Arbitraries.strings().ofLength(1))
        .list()
        .ofMaxSize(30)
        .map(fragments -> String.join("", fragments));
  }

  /** A statement of the corpus with a few tokens dropped, moved, added or cut off. */
  @Provide
  Arbitrary<String> damaged() {
    return Combinators.combine(Arbitraries.of(CORPUS), Arbitraries.longs())
        .as((entry, seed) -> damage(entry, new Random(seed)));
  }

  private static String damage(Corpus.Entry entry, Random random) {
    List<String> words = new ArrayList<>(texts(Tokens.of(entry.sql(), entry.syntax())));
    for (int edits = random.nextInt(3); edits >= 0 && words.size() > 1; edits--) {
      int at = random.nextInt(words.size());
      switch (random.nextInt(7)) {
        case 0, 1 -> words.remove(at);
        case 2, 3 -> words.add(at, words.get(random.nextInt(words.size())));
        case 4, 5 -> words.add(at, FRAGMENTS[random.nextInt(FRAGMENTS.length)]);
        default -> words.subList(at, words.size()).clear();
      }
    }
    return String.join(" ", words);
  }

  @Property(seed = SEED, tries = 2000)
  void noiseBreaksNothing(@ForAll("noise") String sql, @ForAll SqlSyntax syntax) {
    assertValid(sql, syntax);
  }

  @Property(seed = SEED, tries = 4000)
  void damageBreaksNothing(@ForAll("damaged") String sql, @ForAll SqlSyntax syntax) {
    assertValid(sql, syntax);
  }

  private static void assertValid(String sql, SqlSyntax syntax) {
    Tokens tokens = Tokens.of(sql, syntax);
    for (int index = 0; index < tokens.size(); index++) {
      assertThat(tokens.start(index)).isBetween(tokens.end(index - 1), tokens.end(index) - 1);
      tokens.stringValue(index);
    }
    SqlFacts facts = SqlFacts.scan(tokens);
    List<Range> ranges = new ArrayList<>(List.of(facts.statement()));
    facts.reads().forEach(read -> read.name().parts().forEach(part -> ranges.add(part.range())));
    facts.calls().forEach(call -> call.arguments().forEach(each -> ranges.add(each.value())));
    for (Parse<?> parse : List.of(SqlParser.query(tokens), SqlParser.expression(tokens))) {
      if (parse instanceof Parse.Failed<?> failed) {
        ranges.add(failed.range());
      }
    }
    Range whole = new Range(0, sql.length());
    assertThat(ranges).allMatch(range -> whole.contains(range) && range.length() >= 0);
  }

  @Property(seed = SEED, tries = 500)
  void layoutAndCommentsChangeNeitherFactsNorFingerprint(@ForAll long seed) {
    Random random = new Random(seed);
    Corpus.Entry entry = CORPUS.get(random.nextInt(CORPUS.size()));
    Tokens tokens = Tokens.of(entry.sql(), entry.syntax());
    List<String> layouts = List.of("\r\n\r\n\r\n", " /* f(1) FROM x */ ", " -- it's (\n", "\t");
    List<Edit> edits =
        IntStream.range(1, tokens.size())
            .filter(index -> !tokens.touchesPrevious(index))
            .filter(index -> tokens.kind(index - 1) != TokenKind.STRING)
            .mapToObj(index -> Edit.insert(tokens.start(index), layouts.get(random.nextInt(4))))
            .toList();

    Tokens relaid = Tokens.of(Edit.apply(entry.sql(), edits), entry.syntax());

    assertThat(NormalForm.of(relaid)).isEqualTo(NormalForm.of(tokens));
    assertThat(SqlFacts.scan(relaid).calls()).hasSameSizeAs(entry.calls());
    assertThat(SqlFacts.scan(relaid).reads()).hasSameSizeAs(entry.reads());
    assertThat(SqlParser.query(relaid)).hasSameClassAs(SqlParser.query(tokens));
  }

  @Property(seed = SEED, tries = 2000)
  void substitutionChangesOnlyItsMarkers(@ForAll("noise") String sql, @ForAll SqlSyntax syntax) {
    Substitution substitution = Substitution.of(sql, syntax, Map.of("a", "", "b", "\0\0\0"));

    String kept =
        IntStream.range(0, substitution.text().length())
            .filter(offset -> !isInMarker(substitution, substitution.originalOffset(offset)))
            .mapToObj(offset -> "" + substitution.text().charAt(offset))
            .collect(Collectors.joining());

    assertThat(kept)
        .isEqualTo(
            IntStream.range(0, sql.length())
                .filter(offset -> !isInMarker(substitution, offset))
                .mapToObj(offset -> "" + sql.charAt(offset))
                .collect(Collectors.joining()));
  }

  private static boolean isInMarker(Substitution substitution, int offset) {
    return substitution.uses().stream()
        .anyMatch(use -> use.range().contains(new Range(offset, offset + 1)));
  }

  @Property(seed = SEED, tries = 1000)
  void renamingTheTablesChangesNoOtherText(@ForAll("damaged") String sql) {
    List<TableRead> reads = SqlFacts.scan(sql, SqlSyntax.DUCKDB).reads();
    List<Edit> edits = reads.stream().map(read -> new Edit(read.name().range(), "\0")).toList();

    String renamed = Edit.apply(sql, edits);

    for (TableRead read : reads) {
      int at = renamed.indexOf('\0');
      renamed = renamed.substring(0, at) + read.name().range().of(sql) + renamed.substring(at + 1);
    }
    assertThat(renamed).isEqualTo(sql);
  }

  private static List<String> texts(Tokens tokens) {
    return IntStream.range(0, tokens.size()).mapToObj(tokens::text).toList();
  }
}
