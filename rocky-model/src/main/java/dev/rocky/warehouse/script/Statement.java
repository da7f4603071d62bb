package dev.rocky.warehouse.script;

import java.util.Optional;

/**
 * One statement of a preview.
 *
 * @param condition when it is sent, such as "the columns have changed"; absent means always
 * @param summary what it does, if it is a routine that is too long to read
 */
public record Statement(
    StatementKind purpose, String sql, Optional<String> condition, Optional<String> summary) {}
