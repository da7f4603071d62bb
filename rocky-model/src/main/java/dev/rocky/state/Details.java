package dev.rocky.state;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The state table's {@code details} of one deployment. Format 1 ends at {@code pending}, so in its
 * rows the later components are empty or false.
 *
 * @param parts the fingerprint's own parts
 * @param inputs the version of each input at the build, where that was known
 * @param calls the functions that the live view or function calls
 * @param definition a hash of each overload as the warehouse showed it, with spaces between them;
 *     empty until it is read back
 * @param computed the partitions that the table holds
 * @param pending the partitions that a deploy set out to compute and has not
 * @param strategy the type of the strategy that built a model
 * @param neverRebuilt whether the model had {@code full_refresh = false}
 * @param signatures the argument types of each overload that the project owns
 * @param described whether the function's comment is the project's {@code description}
 * @param sql a view's query as it was sent
 * @param rowLogic a hash of the logic that wrote all of a table's rows
 * @param logic the fingerprint's {@code logic}
 * @param branch the branch's name as the user wrote it
 * @param incomplete see {@link PartitionRecord}, also for {@code inherited} and {@code unread}
 * @param metadata what a model's table or view was given beside its rows
 * @param assertions the {@link TestDigests} of the node's tests
 * @param libraries the library and version of each function that the object is or runs, unless its
 *     scope is provided
 * @param refreshOf if a refresh wrote the table last, the id of the last deploy that did
 * @param identity the {@code LiveRelation.identity} of the state table, a space, and that of a
 *     model's table. The warehouse fills it in as the row is written.
 * @param overloads an {@link OverloadRecord} for each overload that the project declared
 */
public record Details(
    Map<String, String> parts,
    Map<String, String> inputs,
    List<String> calls,
    String definition,
    Coverage computed,
    Coverage pending,
    String strategy,
    boolean neverRebuilt,
    List<String> signatures,
    List<String> overloads,
    boolean described,
    String sql,
    String rowLogic,
    String logic,
    String branch,
    Coverage incomplete,
    Coverage inherited,
    Map<String, Coverage> unread,
    AppliedMetadata metadata,
    List<String> assertions,
    Map<String, String> libraries,
    String refreshOf,
    String identity) {

  public PartitionRecord partitions() {
    return new PartitionRecord(computed, pending, incomplete, inherited, unread);
  }

  /** Details that are being filled in. */
  public static final class Draft {
    public Map<String, String> parts = Map.of();
    public Map<String, String> inputs = Map.of();
    public List<String> calls = List.of();
    public String definition = "";
    public Coverage computed = Coverage.NONE;
    public Coverage pending = Coverage.NONE;
    public String strategy = "";
    public boolean neverRebuilt;
    public List<String> signatures = List.of();
    public List<String> overloads = List.of();
    public boolean described;
    public String sql = "";
    public String rowLogic = "";
    public String logic = "";
    public String branch = "";
    public Coverage incomplete = Coverage.NONE;
    public Coverage inherited = Coverage.NONE;
    public Map<String, Coverage> unread = Map.of();
    public AppliedMetadata metadata = AppliedMetadata.NONE;
    public List<String> assertions = List.of();
    public Map<String, String> libraries = Map.of();
    public String refreshOf = "";
    public String identity = "";

    public Details details() {
      return new Details(
          parts,
          inputs,
          calls,
          definition,
          computed,
          pending,
          strategy,
          neverRebuilt,
          signatures,
          overloads,
          described,
          sql,
          rowLogic,
          logic,
          branch,
          incomplete,
          inherited,
          unread,
          metadata,
          assertions,
          libraries,
          refreshOf,
          identity);
    }
  }

  public Details with(Consumer<Draft> edit) {
    var draft = new Draft();
    draft.parts = parts;
    draft.inputs = inputs;
    draft.calls = calls;
    draft.definition = definition;
    draft.computed = computed;
    draft.pending = pending;
    draft.strategy = strategy;
    draft.neverRebuilt = neverRebuilt;
    draft.signatures = signatures;
    draft.overloads = overloads;
    draft.described = described;
    draft.sql = sql;
    draft.rowLogic = rowLogic;
    draft.logic = logic;
    draft.branch = branch;
    draft.incomplete = incomplete;
    draft.inherited = inherited;
    draft.unread = unread;
    draft.metadata = metadata;
    draft.assertions = assertions;
    draft.libraries = libraries;
    draft.refreshOf = refreshOf;
    draft.identity = identity;
    edit.accept(draft);
    return draft.details();
  }

  /** Whether an old signature stands beside the declared ones, until its callers have changed. */
  public boolean hasOldSignature() {
    return signatures.size() > Math.max(1, overloads.size());
  }
}
