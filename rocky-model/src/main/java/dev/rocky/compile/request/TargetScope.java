package dev.rocky.compile.request;

import dev.rocky.diagnostic.NearestName;
import dev.rocky.diagnostic.UserError;
import dev.rocky.project.Pipeline;
import dev.rocky.project.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The pipelines that share one warehouse in this build.
 *
 * @param adapter the name of the adapter that they build on
 * @param chosen those that the build works on
 * @param visible these and the others on the same warehouse, whose models can be read
 */
public record TargetScope(String adapter, List<Pipeline> chosen, List<Pipeline> visible) {

  public static List<TargetScope> of(Project project, CompileRequest request) {
    Map<String, List<Pipeline>> byAdapter = new LinkedHashMap<>();
    for (Pipeline pipeline : chosen(project, request.pipelines())) {
      String adapter = request.target().orElse(pipeline.adapter().value());
      byAdapter.computeIfAbsent(adapter, key -> new ArrayList<>()).add(pipeline);
    }
    List<TargetScope> scopes = new ArrayList<>();
    byAdapter.forEach(
        (adapter, chosen) ->
            scopes.add(new TargetScope(adapter, chosen, visible(project, adapter, chosen))));
    return scopes;
  }

  /** The pipelines that load each visible model, the chosen ones first. */
  public Map<String, List<Pipeline>> pipelinesByModel() {
    Map<String, List<Pipeline>> loaders = new HashMap<>();
    for (Pipeline pipeline : visible) {
      for (String model : pipeline.models()) {
        loaders.computeIfAbsent(model, key -> new ArrayList<>()).add(pipeline);
      }
    }
    return loaders;
  }

  public boolean isChosen(Pipeline pipeline) {
    return isAmong(chosen, pipeline);
  }

  private static boolean isAmong(List<Pipeline> pipelines, Pipeline pipeline) {
    return pipelines.stream().anyMatch(each -> each.name().equals(pipeline.name()));
  }

  private static List<Pipeline> chosen(Project project, List<String> names) {
    List<String> known = project.pipelines().stream().map(Pipeline::name).toList();
    for (String name : names) {
      if (!known.contains(name) && !known.isEmpty()) {
        throw new UserError(
            "%s has no transformation pipeline named %s.%s Its pipelines are: %s."
                .formatted(
                    Project.FILE, name, NearestName.hint(known, name), String.join(", ", known)));
      }
    }
    return project.pipelines().stream()
        .filter(pipeline -> names.isEmpty() || names.contains(pipeline.name()))
        .toList();
  }

  private static List<Pipeline> visible(Project project, String adapter, List<Pipeline> chosen) {
    Set<String> own =
        chosen.stream().map(each -> each.adapter().value()).collect(Collectors.toSet());
    List<Pipeline> visible = new ArrayList<>(chosen);
    for (Pipeline pipeline : project.pipelines()) {
      String its = pipeline.adapter().value();
      if ((its.equals(adapter) || own.contains(its)) && !isAmong(chosen, pipeline)) {
        visible.add(pipeline);
      }
    }
    return visible;
  }
}
