import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;

/** For each file, a line: the number of evidence annotations that the OWL API loaded, then any breaches of OWL 2 DL. */
public class OwlCheck {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            OWLOntology ontology = OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(file));
            long evidence = ontology.axioms(AxiomType.SUBCLASS_OF)
                .flatMap(axiom -> axiom.annotations())
                .filter(annotation -> annotation.getProperty().getIRI().toString().equals("urn:taxoapp:evidence"))
                .count();
            System.out.println(evidence + " " + new OWL2DLProfile().checkOntology(ontology).getViolations());
        }
    }
}
