package dev.rocky.project;

import java.nio.charset.Charset;
import java.util.Optional;

/**
 * What a seed's sidecar says about how its file was saved.
 *
 * @param delimiter absent means the one that the header uses
 * @param headerRow the line, from 1, that names the columns; absent means the first below any title
 * @param decimal the mark before a fraction; absent means the only one that fits the values
 */
public record SeedFormat(
    Optional<Character> delimiter,
    Optional<Integer> headerRow,
    Optional<Character> decimal,
    Charset encoding) {}
