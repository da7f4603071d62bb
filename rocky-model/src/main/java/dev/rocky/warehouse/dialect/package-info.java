/** How a warehouse spells SQL, and what it can do. Nothing here connects. */
@NullMarked
package dev.rocky.warehouse.dialect;

import org.jspecify.annotations.NullMarked;
