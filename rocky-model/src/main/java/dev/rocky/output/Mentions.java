package dev.rocky.output;

import dev.rocky.compile.CompiledModel;
import dev.rocky.compile.CompiledNode;
import dev.rocky.compile.CompiledTarget;
import dev.rocky.project.Located;
import dev.rocky.sql.Call;
import dev.rocky.sql.SqlName;
import dev.rocky.sql.TableRead;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The names in a node that are, or could be, those of other nodes. */
record Mentions(CompiledNode node, CompiledTarget target) {
  /** The tables and the functions in its SQL as they are written, but for the built-ins. */
  Set<String> written() {
    return spell(node.sql().scanned().facts().reads(), calls());
  }

  /** Those that mean nothing known, and so are compared with every name in the project. */
  Set<String> loose() {
    Set<String> bound = new HashSet<>();
    node.sql().calls().forEach(each -> bound.add(each.call().name().toString()));
    List<TableRead> reads = new ArrayList<>(node.sql().sourceReads());
    reads.removeIf(read -> target.sources().speaksFor(read.name()));
    List<SqlName> calls = calls();
    calls.removeIf(name -> bound.contains(name.toString()));
    return spell(reads, calls);
  }

  /** In lower case, the last part of each, and what {@code depends_on} lists. */
  Set<String> keys() {
    List<String> names = new ArrayList<>();
    node.sql().scanned().facts().reads().forEach(read -> names.add(read.name().last().text()));
    calls().forEach(name -> names.add(name.last().text()));
    if (node instanceof CompiledModel model) {
      names.addAll(Located.values(model.definition().dependsOn()));
    }
    names.replaceAll(name -> name.toLowerCase(Locale.ROOT));
    return new HashSet<>(names);
  }

  private List<SqlName> calls() {
    List<SqlName> names = new ArrayList<>();
    for (Call call : node.sql().scanned().facts().calls()) {
      if (!call.name().isBare() || !target.dialect().isBuiltIn(call.name().last().text())) {
        names.add(call.name());
      }
    }
    return names;
  }

  private static Set<String> spell(List<TableRead> reads, List<SqlName> calls) {
    Set<String> names = new TreeSet<>();
    reads.forEach(read -> names.add(read.name().toString()));
    calls.forEach(name -> names.add(name + "()"));
    return names;
  }
}
