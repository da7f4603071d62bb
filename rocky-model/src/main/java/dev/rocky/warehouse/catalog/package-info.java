/** What a warehouse holds, as its catalog shows it. */
@NullMarked
package dev.rocky.warehouse.catalog;

import org.jspecify.annotations.NullMarked;
