/** What the goals need of Maven: options, modules, drivers and logins. */
@NullMarked
package dev.rocky.maven.support;

import org.jspecify.annotations.NullMarked;
