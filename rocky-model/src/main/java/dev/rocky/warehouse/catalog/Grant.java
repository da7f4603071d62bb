package dev.rocky.warehouse.catalog;

/**
 * One privilege that somebody holds.
 *
 * @param grantee ready to follow {@code TO} or {@code FROM} in SQL
 */
public record Grant(String privilege, String grantee) {}
