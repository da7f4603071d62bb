/** Reads a project's files, and remembers what was read. */
@NullMarked
package dev.rocky.project.file;

import org.jspecify.annotations.NullMarked;
