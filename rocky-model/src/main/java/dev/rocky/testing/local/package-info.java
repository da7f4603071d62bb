/** Builds and tests a project on a throwaway engine. */
@NullMarked
package dev.rocky.testing.local;

import org.jspecify.annotations.NullMarked;
