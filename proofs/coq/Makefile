# Compiles the proofs in place, for work on them. confirm.py runs this on a fresh copy.
SOURCES := $(wildcard *.v */*.v)
FLAGS := -q -Q . Pbsym -w -notation-overridden,-ambiguous-paths,-notation-incompatible-prefix,-redundant-canonical-projection,-HB

all: $(SOURCES:.v=.vo)

%.vo: %.v
	coqc $(FLAGS) $<

.depend: $(SOURCES)
	coqdep -Q . Pbsym $(SOURCES) > $@

include .depend
