/** The names of schemas, tables and columns. */
@NullMarked
package dev.rocky.warehouse.name;

import org.jspecify.annotations.NullMarked;
