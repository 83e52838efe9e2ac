package org.veilsum.study.sum;

/** A named stretch of a flat array, usually one tensor, that has one scale in a mean. */
public record Segment(String name, int length) {}
