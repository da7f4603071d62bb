package dev.rocky.compile.select;

import dev.rocky.compile.result.CompiledTarget;
import dev.rocky.compile.result.EarlierProject;
import dev.rocky.diagnostic.UserError;

/** What {@code state:modified} compares with. It is asked only if a selector needs it. */
@FunctionalInterface
public interface Baseline {
  Baseline NONE =
      target -> {
        throw new UserError("state: selectors need something to compare with. Set rocky.state.");
      };

  EarlierProject of(CompiledTarget target);
}
