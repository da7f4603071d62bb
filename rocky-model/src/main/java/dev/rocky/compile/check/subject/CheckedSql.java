package dev.rocky.compile.check.subject;

import dev.rocky.compile.analysis.Finding;
import dev.rocky.compile.analysis.SqlInput;
import dev.rocky.sql.token.Tokens;
import java.util.List;

/** What a check of a model's query or of a function's body can look at. */
public sealed interface CheckedSql permits CheckedModel, CheckedFunction {
  SqlInput input();

  Tokens tokens();

  List<Finding> findings();
}
