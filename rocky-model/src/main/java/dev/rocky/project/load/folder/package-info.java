/** Walks a project's folders, within what may be read. */
@NullMarked
package dev.rocky.project.load.folder;

import org.jspecify.annotations.NullMarked;
