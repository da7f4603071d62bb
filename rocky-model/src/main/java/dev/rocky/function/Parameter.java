package dev.rocky.function;

import dev.rocky.setting.Located;
import java.util.Optional;

/**
 * One of the {@code [[arguments]]} that a function declares.
 *
 * @param type as the warehouse spells it
 * @param defaultValue SQL; the loader does not look inside it
 * @param optional whether a NULL here reaches the body of a strict function
 */
public record Parameter(
    Located<String> name,
    Located<String> type,
    Optional<Located<String>> defaultValue,
    boolean optional) {}
