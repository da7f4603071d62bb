/** Connections, locks, results and errors, for any warehouse. */
@NullMarked
package dev.rocky.warehouse.session;

import org.jspecify.annotations.NullMarked;
