/**
 * The newer methods of the JDK that Weir uses, written for Java 8. Nothing calls them by name: the
 * build points the calls in its Java 8 copy of Weir's classes here.
 *
 * <p>To add one, write a public static method with the JDK method's name and return type, and mark
 * it {@code @Stub}. It takes the receiver first or, if the JDK's method is static, names that
 * method's class in {@code @Ref}. A backport need not refuse all that the JDK does, such as a null
 * in a list: the tests on Java 17 find those slips. {@code BackportsTest} compares the two.
 */
@NullMarked
package dev.weir.backport;

import org.jspecify.annotations.NullMarked;
