/** Splits SQL into tokens. */
@NullMarked
package dev.rocky.sql.token;

import org.jspecify.annotations.NullMarked;
