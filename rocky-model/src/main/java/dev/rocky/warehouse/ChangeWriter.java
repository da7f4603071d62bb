package dev.rocky.warehouse;

import java.util.List;

/** Turns a {@link Change} into calls on a warehouse's writers. */
final class ChangeWriter {
  private final Warehouse warehouse;
  private final LiveCatalog live;
  private final Script script;
  private final TableWriter tables;

  ChangeWriter(Warehouse warehouse, LiveCatalog live, Script script) {
    this.warehouse = warehouse;
    this.live = live;
    this.script =
        warehouse.dialect().can(Capability.TRANSACTIONAL_DDL)
            ? script
            : new IrreversibleScript(script);
    this.tables = warehouse.tables(live, this.script);
  }

  void write(Change change, List<String> alongside) {
    Runnable whole =
        () -> {
          write(change);
          alongside.forEach(sql -> script.execute(Purpose.RECORD_STATE, sql));
        };
    if (warehouse.dialect().can(Capability.TRANSACTIONAL_DDL)) {
      script.transaction(whole);
    } else {
      whole.run();
    }
  }

  private void write(Change change) {
    if (change instanceof Change.BuildModel model) {
      refuseOtherKinds(model.target());
      tables.watch(model.target(), new ModelWriter(tables, model)::write);
    } else if (change instanceof Change.CreateFunction create) {
      warehouse
          .functions(live, script)
          .create(withKeptComment(create), create.views(), create.namesakes());
    } else if (change instanceof Change.HoldViews hold) {
      warehouse.functions(live, script).holdViews(hold.functions());
    } else if (change instanceof Change.CreateSchema create) {
      if (!create.schema().schema().isEmpty() && !live.has(create.schema())) {
        tables.createSchema(create.schema());
      }
    } else if (change instanceof Change.CreateTable create) {
      if (live.relation(create.target()).isEmpty()) {
        tables.createTable(create.target(), create.columns());
      }
    } else if (change instanceof Change.LoadRows load) {
      refuseOtherKinds(load.target());
      tables.watch(load.target(), new RowLoader(tables, load)::write);
    } else {
      drop(change);
    }
  }

  private FunctionSpec withKeptComment(Change.CreateFunction create) {
    FunctionSpec function = create.function();
    return create.namesakes().own(live.functions(function.name())).stream()
        .filter(old -> create.namesakes().keepsComment() && function.description().isEmpty())
        .map(old -> old.parts().comment())
        .filter(comment -> !comment.isEmpty())
        .findFirst()
        .map(function::describedAs)
        .orElse(function);
  }

  private void drop(Change change) {
    if (change instanceof Change.DropFunction drop) {
      drop.namesakes()
          .own(live.functions(drop.name()))
          .forEach(each -> warehouse.functions(live, script).drop(each));
    } else if (change instanceof Change.DropSignatures drop) {
      drop.old().forEach(warehouse.functions(live, script)::drop);
    } else if (change instanceof Change.DropRelation drop) {
      refuseOtherKinds(drop.name());
      live.relation(drop.name()).ifPresent(found -> tables.drop(drop.name(), found.kind()));
    } else if (change instanceof Change.DropSchema drop) {
      tables.dropSchema(drop.schema());
    } else {
      tables.dropRetired();
    }
  }

  private void refuseOtherKinds(Relation target) {
    if (live.is(target, LiveRelation.Kind.OTHER)) {
      throw new WarehouseException(
          target
              + " exists, and is neither a plain table nor a view. Drop it yourself, or choose another target");
    }
  }
}
