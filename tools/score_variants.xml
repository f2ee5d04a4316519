<tool id="recombtools_score_variants" name="Score variants" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>or a construct for their effect on meiotic breaks</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_0331</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        score-variants
        #if $change.kind == 'vcf'
            '$change.variants' $change.mark_wrong_ref
            #if $change.annotate
                --vcf '$annotated'
            #end if
        #elif $change.kind == 'saturate'
            --saturate='$change.saturate'
        #else
            --insert '$change.insert' --at='$change.at'
        #end if
        --genome $genome_path($genome)
        --model $model_name($model)
        $optional('--flank', $more.flank)
        $optional('--aliases', $more.aliases)
        -o '$effects'
        @THREADS@
    ]]></command>
    <inputs>
        <conditional name="change">
            <param name="kind" type="select" label="What to score">
                <option value="vcf" selected="true">Variants in a VCF</option>
                <option value="saturate">Every substitution in a region</option>
                <option value="insert">A construct, inserted in the genome</option>
            </param>
            <when value="vcf">
                <param name="variants" type="data" format="vcf,vcf_bgzip,bcf" label="Variants"/>
                <param argument="--mark-wrong-ref" type="boolean" truevalue="--mark-wrong-ref" falsevalue="" label="Go on when a REF allele is not in the genome" help="Such rows are marked. Otherwise the job stops, since this often means the wrong assembly."/>
                <param name="annotate" type="boolean" label="Also write the VCF with the effects in INFO"/>
            </when>
            <when value="saturate">
                <param argument="--saturate" type="text" optional="false" label="Region" help="As in chrI:71000-71500. Up to 100 kb.">
                    <expand macro="plain_text"/>
                    <validator type="empty_field"/>
                </param>
            </when>
            <when value="insert">
                <param argument="--insert" type="data" format="fasta,fasta.gz,genbank" label="Construct" help="Each record is scored in both orientations."/>
                <param argument="--at" type="text" optional="false" label="Insert after this base" help="As in chrIII:100000.">
                    <expand macro="plain_text"/>
                    <validator type="empty_field"/>
                </param>
            </when>
        </conditional>
        <expand macro="genome"/>
        <conditional name="model">
            <expand macro="model_source">
                <expand macro="option_yeast"/>
            </expand>
            <when value="history">
                <expand macro="model_file"/>
            </when>
            <when value="yeast"/>
        </conditional>
        <section name="more" title="More options" expanded="false">
            <param argument="--flank" type="integer" min="1" optional="true" label="Compare this far on each side (bp)" help="Empty means 250, or 2000 beside a construct."/>
            <expand macro="aliases"/>
        </section>
    </inputs>
    <outputs>
        <data name="effects" format="tabular" label="${tool.name} on ${on_string or 'a built-in genome'}: effects">
            <expand macro="dbkey_of_genome"/>
        </data>
        <data name="annotated" format="vcf" label="${tool.name} on ${on_string or 'a built-in genome'}: VCF">
            <filter>change.get('annotate')</filter>
            <expand macro="dbkey_of_genome"/>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="change">
                <param name="kind" value="vcf"/>
                <param name="variants" value="variants.vcf" ftype="vcf"/>
                <param name="annotate" value="true"/>
            </conditional>
            <conditional name="genome">
                <param name="source" value="built_in"/>
                <param name="entry" value="yeast_chrI"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <output name="effects">
                <assert_contents>
                    <has_n_lines n="6"/>
                    <has_text text="symbolic"/>
                </assert_contents>
            </output>
            <output name="annotated">
                <assert_contents>
                    <has_text_matching expression="DSB_STRENGTH_AFTER=\d"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <conditional name="change">
                <param name="kind" value="insert"/>
                <param name="insert" value="construct.fa" ftype="fasta"/>
                <param name="at" value="chrI:100000"/>
            </conditional>
            <conditional name="genome">
                <param name="source" value="built_in"/>
                <param name="entry" value="yeast_chrI"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <output name="effects">
                <assert_contents>
                    <has_n_lines n="7"/>
                    <has_text_matching expression="\t-\tconstruct\tchrI\t100000"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Predicts hotspot probability and break strength around a change, before and after it. Probability is that of the hottest
50 bp in the window compared. Strength is the number of breaks expected there, where an average 50 bp has 1.

For a construct, the rows *left* and *right* show what happens to its neighbours, and the construct's own "before" is its
score outside any genome.

.. class:: warningmark

These are a model's predictions. They have not been checked against measured allele effects.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
