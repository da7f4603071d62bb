package dev.rocky.compile.check;

import dev.rocky.compile.check.subject.CheckedModel;
import dev.rocky.diagnostic.Code;
import dev.rocky.diagnostic.Diagnostic;
import dev.rocky.project.ProjectSettings;
import dev.rocky.setting.Located;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** W004: a label that nothing masks. */
final class ClassificationCheck {
  private ClassificationCheck() {}

  static List<Diagnostic> inspect(CheckedModel model) {
    ProjectSettings settings = model.settings();
    List<Diagnostic> found = new ArrayList<>();
    for (var entry : model.definition().classification().entrySet()) {
      Located<String> label = entry.getValue();
      if (!settings.accountsFor(label.value())) {
        Set<String> known = new TreeSet<>(settings.masks().keySet());
        known.addAll(settings.allowUnmasked());
        found.add(
            Diagnostic.of(
                    Code.UNMASKED_CLASSIFICATION,
                    label.span(),
                    "%s is classified as %s, which has no mask"
                        .formatted(entry.getKey(), label.value()))
                .suggestNearest(label.value(), known)
                .suggest(
                    "in rocky.toml, add %s to [mask] or to [classifications] allow_unmasked"
                        .formatted(label.value())));
      }
    }
    return found;
  }
}
