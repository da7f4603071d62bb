package dev.rocky.warehouse;

import dev.rocky.sql.Edit;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.Tokens;
import dev.rocky.warehouse.ArgumentReferences.Reference;
import dev.rocky.warehouse.QuerySemantics.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The uses of a function's arguments inside subqueries, where some warehouses would take a table's
 * column of the same name instead.
 */
public final class ExposedArguments {
  private static final Set<String> WITHOUT_TABLES = Set.of("", "LIMIT", "OFFSET");
  private static final Set<String> SEE_ALIASES = Set.of("GROUP", "ORDER");
  private static final Set<String> DATE_PART_FIRST =
      Set.of("EXTRACT", "DATEADD", "DATEDIFF", "TIMESTAMPADD", "TIMESTAMPDIFF");

  private final Tokens tokens;
  private final Dialect dialect;
  private final List<Reference> uses;

  /** {@code function} is the name by which the body may qualify an argument. */
  public ExposedArguments(Tokens body, String function, List<String> arguments, Dialect dialect) {
    this.tokens = body;
    this.dialect = dialect;
    if (!dialect.semantics().has(Trait.COLUMNS_HIDE_ARGUMENTS)
        || indexes().noneMatch(at -> body.is(at, "FROM"))) {
      this.uses = List.of();
      return;
    }
    // In "WHERE id = f.id" the author tells the two apart, and the bare name means the column.
    Set<String> toldApart =
        isTable(function)
            ? Set.of()
            : namesWhere(at -> body.is(at - 1, ".") && isNamed(at - 2, function));
    Set<String> aliases = namesWhere(at -> body.is(at - 1, "AS"));
    this.uses =
        ArgumentReferences.in(body, arguments, DATE_PART_FIRST).stream()
            .filter(use -> !WITHOUT_TABLES.contains(use.clause()) && !body.is(use.token() + 1, "."))
            .filter(use -> !toldApart.contains(name(use.token())))
            .filter(
                use -> !(SEE_ALIASES.contains(use.clause()) && aliases.contains(name(use.token()))))
            .filter(
                use ->
                    name(use.token())
                        .equals(arguments.get(use.argument()).toLowerCase(Locale.ROOT)))
            .toList();
  }

  public List<Reference> uses() {
    return uses;
  }

  /** Whether the warehouse has a way to write an argument that no column can be taken for. */
  public boolean canBeShielded() {
    return dialect.semantics().has(Trait.ARGUMENTS_BY_POSITION)
        || dialect.semantics().has(Trait.ARGUMENTS_BY_FUNCTION);
  }

  /** The body with each use written in that way, for a function that is created under this name. */
  public String shielded(Relation function) {
    List<Edit> edits = new ArrayList<>();
    for (Reference use : canBeShielded() ? uses : List.<Reference>of()) {
      String written = tokens.text(use.token());
      String spelled =
          dialect.semantics().has(Trait.ARGUMENTS_BY_POSITION)
              ? "$" + (use.argument() + 1) + (namesAColumn(use) ? " AS " + written : "")
              : dialect.identifier(function.name()) + "." + written;
      edits.add(new Edit(tokens.range(use.token()), spelled));
    }
    return Edit.apply(tokens.sql(), edits);
  }

  /**
   * Whether the use is a whole item of a select list, which an outer query may read by its name.
   */
  private boolean namesAColumn(Reference use) {
    return use.clause().equals("SELECT")
        && Set.of("SELECT", "WITH").contains(tokens.key(use.open() + 1))
        && Set.of("SELECT", "DISTINCT", ",").contains(tokens.key(use.token() - 1))
        && Set.of(",", ")", "FROM", "UNION", "WHERE").contains(tokens.key(use.token() + 1));
  }

  private boolean isTable(String function) {
    return indexes()
        .anyMatch(
            at -> isNamed(at, function) && !tokens.is(at + 1, ".") && !tokens.is(at + 1, "("));
  }

  private boolean isNamed(int at, String name) {
    return tokens.isName(at) && tokens.part(at).text().equalsIgnoreCase(name);
  }

  private Set<String> namesWhere(IntPredicate test) {
    return indexes()
        .filter(tokens::isName)
        .filter(test)
        .mapToObj(this::name)
        .collect(Collectors.toSet());
  }

  private String name(int at) {
    SqlName.Part part = tokens.part(at);
    boolean isExact =
        part.quoted() && dialect.semantics().columnCase() != QuerySemantics.ColumnCase.IGNORED;
    return isExact ? part.text() : part.text().toLowerCase(Locale.ROOT);
  }

  private IntStream indexes() {
    return IntStream.range(0, tokens.size());
  }
}
