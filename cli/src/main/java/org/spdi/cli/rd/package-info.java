/** {@code spdi rd}: its options and its sweep. */
package org.spdi.cli.rd;
