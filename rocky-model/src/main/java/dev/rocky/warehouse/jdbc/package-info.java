/** Sessions over a JDBC driver. */
@NullMarked
package dev.rocky.warehouse.jdbc;

import org.jspecify.annotations.NullMarked;
