/** The values that definitions are made of, each with its place in a file. */
@NullMarked
package dev.rocky.setting;

import org.jspecify.annotations.NullMarked;
