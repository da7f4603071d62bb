/** The model of a function: its overloads, and the signature, body and metadata of each. */
@NullMarked
package dev.rocky.function;

import org.jspecify.annotations.NullMarked;
