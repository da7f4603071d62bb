/** Where a change's statements go: to a session, or to a preview. */
@NullMarked
package dev.rocky.warehouse.script;

import org.jspecify.annotations.NullMarked;
