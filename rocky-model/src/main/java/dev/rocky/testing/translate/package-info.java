/** Makes another warehouse's SQL mean the same on DuckDB. */
@NullMarked
package dev.rocky.testing.translate;

import org.jspecify.annotations.NullMarked;
