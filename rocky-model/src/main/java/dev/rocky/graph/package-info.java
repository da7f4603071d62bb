/** The nodes of a project, and who needs whom. */
@NullMarked
package dev.rocky.graph;

import org.jspecify.annotations.NullMarked;
