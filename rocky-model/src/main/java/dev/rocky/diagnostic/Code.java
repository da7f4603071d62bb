package dev.rocky.diagnostic;

/**
 * Every diagnostic code. Codes below 500 keep the meaning that Rocky gives them; none is ever
 * renumbered, because users name them in {@code deny} and {@code allow}.
 */
public enum Code {
  E010("A column that the contract requires is missing"),
  E011("A column's type differs from its contract"),
  E012("A column can be NULL, against its contract"),
  E013("A protected column is missing"),
  E014("A nullable column is not in the contract"),
  E020("The time column is not an output column"),
  E021("The time column is not a date or timestamp"),
  E022("The time column can be NULL"),
  E023("The time column is not an identifier"),
  E024("A window marker is missing or bounds nothing"),
  E025("Hourly partitions on a date column"),
  E026("The first partition is malformed"),
  E028("A variable has no value and no default"),
  E029("A column name is ambiguous"),
  E036("Two models or seeds share a target"),
  E037("An incremental model has no timestamp column"),
  E038("An ephemeral model is misused"),
  E039("A column is missing from an upstream model"),
  E046("The incremental filter cannot be placed"),
  E051("A function or a call is invalid"),
  E056("A bare read fits several models"),
  E058("Models depend on each other in a cycle"),
  E059("A contract's type cannot be checked, under strict contracts"),
  E061("An output name is repeated in a model that writes into its table"),
  E062("An output name that the contract mentions is repeated"),
  E063("A column is not in a contract that allows no others"),
  E501("A file cannot be read"),
  E502("A TOML file is malformed"),
  E503("A setting is missing or has a bad value"),
  E504("An environment variable is not set"),
  E505("A name is used twice"),
  E506("A setting names something that does not exist"),
  E507("A strategy is not handled"),
  E508("A file is past a limit"),
  E509("A model is not one query"),
  E510("A test is invalid"),
  E511("A seed is invalid"),
  E512("The warehouse cannot build a model"),
  E513("A function or model is used that the project no longer has"),
  W002("An output name is repeated, or * reads an unknown table"),
  W004("A classification has no mask"),
  W006("A merge key is not an output column"),
  W010("A contract describes a column that is missing"),
  W011("A contract names no model"),
  W041("A column is missing from a source"),
  W045("A table is missing from a source schema"),
  W046("An incremental model looks back without a unique key"),
  W051("A function or a call is doubtful"),
  W057("A function is unknown"),
  W501("A key is unknown"),
  W502("A model could not be analysed"),
  W503("The sample data could not be loaded"),
  W504("A deterministic function reads the clock or a random source"),
  W505("An argument is unused"),
  W506("An argument is named like a table's column"),
  W507("A file belongs to no model"),
  W508("A seed cannot be read"),
  W509("A setting names a column that the model lacks"),
  W510("A table is neither a model nor in the sample data"),
  W511("A variable's marker is malformed"),
  W512("A column is renamed by what looks like a missing comma"),
  W513("A name is used in a way that the warehouse may refuse"),
  W514("A variable is given, and nothing reads it"),
  W515("A setting names an adapter's secret"),
  W516("An environment variable is named in a SQL file"),
  W517("A folder's default strategy does not reach its subfolders"),
  D011("depends_on omits a model that the query reads"),
  D012("A bare read names a model that writes another table"),
  I003("A contract's type cannot be checked"),
  I501("A feature is not handled"),
  I502("The warehouse has no place for a setting");

  private final String title;

  Code(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The severity before {@code deny} has its say. */
  public Severity severity() {
    return switch (name().charAt(0)) {
      case 'E' -> Severity.ERROR;
      case 'I' -> Severity.INFO;
      default -> Severity.WARNING;
    };
  }
}
